"""A document as an editor holds it. Places are named by their text, with `‸` for the cursor."""
from __future__ import annotations

from pathlib import Path

from lsp_client import Client, Json

CURSOR = "‸"
MANUAL, AFTER_DELAY, FOCUS_OUT = 1, 2, 3
LANGUAGES = {".c": "c", ".cpp": "cpp", ".m": "objective-c", ".ll": "llvm"}


def position_of(text: str, offset: int) -> Json:
    before = text[text.rfind("\n", 0, offset) + 1:offset]
    return {"line": text.count("\n", 0, offset), "character": len(before.encode("utf-16-le")) // 2}


def offset_of(text: str, position: Json) -> int:
    *above, line = text.split("\n", position["line"] + 1)[:position["line"] + 1]
    before = line.encode("utf-16-le")[:2 * position["character"]].decode("utf-16-le")
    return sum(len(each) + 1 for each in above) + len(before)


def slice_of(text: str, span: Json) -> str:
    return text[offset_of(text, span["start"]):offset_of(text, span["end"])]


def edited(text: str, edits: list[Json]) -> str:
    ordered = sorted(edits, key=lambda edit: offset_of(text, edit["range"]["start"]))
    for edit in reversed(ordered):
        start, end = (offset_of(text, edit["range"][side]) for side in ("start", "end"))
        text = text[:start] + edit["newText"] + text[end:]
    return text


def edits_by_uri(workspace_edit: Json) -> dict[str, list[Json]]:
    return {change["textDocument"]["uri"]: change["edits"]
            for change in workspace_edit.get("documentChanges", [])
            } or workspace_edit.get("changes", {})


class Buffer:
    def __init__(self, client: Client, path: Path, text: str | None = None,
                 uri: str | None = None) -> None:
        self.client, self.path, self.uri = client, path, uri or path.as_uri()
        self.text = path.read_bytes().decode("utf-8-sig", "replace") if text is None else text
        # A reopened document counts on, so that news of the closed one is not mistaken for its.
        self.version: int = self._latest("textDocument/publishDiagnostics").get("version", 0) + 1
        client.notify("textDocument/didOpen", textDocument={
            "uri": self.uri, "version": self.version, "text": self.text,
            "languageId": LANGUAGES.get(path.suffix, "plaintext")})

    def close(self) -> None:
        self.client.notify("textDocument/didClose", textDocument={"uri": self.uri})
        self.client.sync()
        self.client.latest.pop(("filecheck/status", self.uri), None)

    def position(self, marked: str) -> Json:
        """The cursor's place in the first occurrence of the text, or that occurrence's start."""
        start = self.text.index(marked.replace(CURSOR, ""))
        return position_of(self.text, start + max(0, marked.find(CURSOR)))

    def line(self, marked: str) -> int:
        return int(self.position(marked)["line"])

    def slice(self, span: Json) -> str:
        return slice_of(self.text, span)

    def change(self, *changes: Json) -> None:
        """Sends changes without applying them to `text`."""
        self.version += 1
        self.client.notify("textDocument/didChange", contentChanges=changes,
                           textDocument={"uri": self.uri, "version": self.version})

    def splice(self, start: int, end: int, new: str) -> None:
        span = {"start": position_of(self.text, start), "end": position_of(self.text, end)}
        self.text = self.text[:start] + new + self.text[end:]
        self.change({"range": span, "text": new})

    def replace(self, old: str, new: str) -> None:
        start = self.text.index(old)
        self.splice(start, start + len(old), new)

    def apply(self, workspace_edit: Json) -> None:
        self.text = edited(self.text, edits_by_uri(workspace_edit)[self.uri])
        self.change({"text": self.text})

    def save(self, reason: int | None = MANUAL) -> None:
        """With no reason, saves as a client without `willSave` does."""
        if reason is not None:
            self.client.notify("textDocument/willSave", textDocument={"uri": self.uri},
                               reason=reason)
        self.path.write_bytes(self.text.encode())
        self.client.notify("textDocument/didSave", textDocument={"uri": self.uri})

    def request(self, method: str, **params: Json) -> Json:
        method = method if method.startswith("filecheck/") else "textDocument/" + method
        return self.client.request(method, textDocument={"uri": self.uri}, **params)

    def at(self, marked: str, method: str, **params: Json) -> Json:
        return self.request(method, position=self.position(marked), **params)

    def command(self, name: str, **argument: Json) -> Json:
        return self.client.request("workspace/executeCommand", command="filecheck." + name,
                                   arguments=[{"uri": self.uri, **argument}])

    def diagnostics(self) -> list[Json]:
        """The latest for this version, once there are any."""
        method = "textDocument/publishDiagnostics"
        self.client.wait(lambda: self._latest(method).get("version") == self.version)
        return list(self._latest(method)["diagnostics"])

    def errors(self) -> list[Json]:
        return [each for each in self.diagnostics() if each["severity"] == 1]

    def status(self, **wanted: Json) -> Json:
        """Waits until this version's status has the wanted fields."""
        wanted["version"] = self.version
        self.client.wait(lambda: wanted.items() <= self._latest("filecheck/status").items())
        return self._latest("filecheck/status")

    def idle(self) -> str:
        """Waits until all that was sent has had its effect, and returns the verdict."""
        self.client.sync()
        return str(self.status(state="idle")["verdict"])

    def _latest(self, method: str) -> dict[str, Json]:
        return dict(self.client.latest.get((method, self.uri), {}))
