// Opening, editing, saving, showing and closing documents.
#include "server/lsp/convert/positions.h"
#include "server/lsp/encoding/uri.h"
#include "server/lsp/handlers/all.h"
#include "server/run/system/limits.h"

namespace filecheck::lsp {
namespace {

constexpr int incrementalSync = 2;
constexpr int manualSave = 1;

OpenTest &synchronizedTest(Workspace &workspace, const Json &params) {
  if (OpenTest *test = testOf(workspace, params))
    return *test;
  throw RpcError(ErrorCode::InvalidParams, "the document is not open");
}

void didOpen(Workspace &workspace, const Json &params) {
  const Json &document = params.at("textDocument");
  OpenTest::Opening opening{.uri = document.at("uri"),
                            .languageId = document.value("languageId", ""),
                            .version = document.at("version"),
                            .text = document.at("text")};
  opening.path = pathOfUri(opening.uri).value_or("");
  if (opening.text.size() > limits::testFile)
    workspace.refuse(opening.uri, opening.version);
  else if (!opening.path.ends_with(outputSuffix))
    workspace.open(std::move(opening));
}

void didChange(Workspace &workspace, const Json &params) {
  if (params.at("textDocument").at("uri").get<std::string>().ends_with(outputSuffix))
    return;
  OpenTest &test = synchronizedTest(workspace, params);
  int64_t version = params.at("textDocument").at("version");
  if (version < test.version())
    throw RpcError(ErrorCode::InvalidParams, "its version is older than the document's");
  std::shared_ptr<const Text> text = applyChanges(test.test().text, params.at("contentChanges"));
  if (text->size() > limits::testFile)
    workspace.refuse(std::string(test.uri()), version);
  else
    test.edit(version, std::move(text));
}

void willSave(Workspace &workspace, const Json &params) {
  OpenTest &test = synchronizedTest(workspace, params);
  bool manual = member(params, "reason") == manualSave;
  if (manual)
    workspace.approveRunFiles(test.test(), true);
  test.willSave(manual);
}

void didSave(Workspace &workspace, const Json &params) {
  synchronizedTest(workspace, params).didSave();
  // The file may be a header, a config or the run file of the others.
  workspace.pollAll();
}

void didChangeVisible(Workspace &workspace, const Json &params) {
  std::set<std::string> paths;
  for (const std::string &uri : params.at("uris").get<std::vector<std::string>>())
    paths.insert(pathOfUri(uri).value_or(""));
  workspace.setVisible(std::move(paths));
}

void didClose(Workspace &workspace, const Json &params) {
  workspace.close(params.at("textDocument").at("uri"));
}

} // namespace

void addSynchronization(Features &features) {
  features.capabilities["textDocumentSync"] = {{"openClose", true},
                                               {"change", incrementalSync},
                                               {"willSave", true},
                                               {"save", {{"includeText", false}}}};
  features.onNotification("textDocument/didOpen", didOpen);
  features.onNotification("textDocument/didChange", didChange);
  features.onNotification("textDocument/willSave", willSave);
  features.onNotification("textDocument/didSave", didSave);
  features.onNotification("textDocument/didClose", didClose);
  features.onNotification("filecheck/visibleDocuments", didChangeVisible);
}

} // namespace filecheck::lsp
