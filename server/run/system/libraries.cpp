#include "server/run/system/libraries.h"
#include "server/run/system/replace.h"

#include "core/script/paths.h"
#include "server/run/system/files.h"

#include <algorithm>
#include <cstring>
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#ifdef __ELF__
#include <elf.h>
#endif

namespace filecheck {
namespace {

struct Linkage {
  std::vector<std::string> needed;
  std::string runPath;
};

#ifndef __ELF__
Linkage linkageOf(const std::string &) { return {}; }
#else
/// As many as the file holds there, up to `count`.
template <typename Entry>
std::vector<Entry> entriesAt(const Descriptor &file, uint64_t offset, uint64_t count) {
  constexpr uint64_t maxEntries = 4096;
  std::vector<Entry> entries(std::min(count, maxEntries));
  ssize_t size = ::pread(file.get(), entries.data(), entries.size() * sizeof(Entry),
                         static_cast<off_t>(offset));
  entries.resize(std::max<ssize_t>(size, 0) / sizeof(Entry));
  return entries;
}

Linkage linkageOf(const std::string &path) {
  Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  auto header = entriesAt<Elf64_Ehdr>(file, 0, 1);
  if (header.empty() || std::memcmp(header[0].e_ident, ELFMAG, SELFMAG) != 0 ||
      header[0].e_ident[EI_CLASS] != ELFCLASS64)
    return {};
  auto segments = entriesAt<Elf64_Phdr>(file, header[0].e_phoff, header[0].e_phnum);
  auto dynamic = std::ranges::find(segments, Elf64_Word{PT_DYNAMIC}, &Elf64_Phdr::p_type);
  if (dynamic == segments.end())
    return {};
  auto tags = entriesAt<Elf64_Dyn>(file, dynamic->p_offset, dynamic->p_filesz / sizeof(Elf64_Dyn));
  auto strings = std::ranges::find(tags, DT_STRTAB, &Elf64_Dyn::d_tag);
  // The table of strings is known by its address in memory.
  auto holder = std::ranges::find_if(segments, [&](const Elf64_Phdr &segment) {
    return strings != tags.end() && segment.p_type == PT_LOAD &&
           strings->d_un.d_ptr - segment.p_vaddr < segment.p_filesz;
  });
  if (holder == segments.end())
    return {};
  auto stringOf = [&](const Elf64_Dyn &tag) {
    uint64_t address = strings->d_un.d_ptr + tag.d_un.d_val;
    auto bytes = entriesAt<char>(file, address - holder->p_vaddr + holder->p_offset, UINT64_MAX);
    return std::string(bytes.begin(), std::ranges::find(bytes, '\0'));
  };
  Linkage linkage;
  for (const Elf64_Dyn &tag : tags) {
    if (tag.d_tag == DT_NEEDED)
      linkage.needed.push_back(stringOf(tag));
    else if (tag.d_tag == DT_RUNPATH || tag.d_tag == DT_RPATH)
      linkage.runPath = stringOf(tag);
  }
  return linkage;
}
#endif

} // namespace

std::set<std::string> ownLibrariesOf(const std::string &program, const std::string &libraryPath) {
  std::set<std::string> libraries, names;
  for (std::vector unread{realPath(program)}; !unread.empty();) {
    std::string path = std::move(unread.back());
    unread.pop_back();
    auto [needed, runPath] = linkageOf(path);
    for (std::string_view origin : {"$ORIGIN", "${ORIGIN}"})
      runPath = replaced(std::move(runPath), origin, folderOf(path));
    std::vector<std::string> folders = splitSearchPath(fmt::format("{}:{}", libraryPath, runPath));
    for (const std::string &name : needed) {
      if (!names.insert(name).second)
        continue;
      auto folder = std::ranges::find_if(
          folders, [&](const std::string &place) { return isFile(resolvePath(place, name)); });
      if (folder != folders.end())
        unread.push_back(*libraries.insert(resolvePath(*folder, name)).first);
    }
  }
  return libraries;
}

} // namespace filecheck
