// Finds many tests, and works through them on a few threads.
#pragma once

#include "server/run/runner/runner.h"

namespace filecheck {

struct TestFile {
  std::string name;   ///< Starts as the command line spells it.
  bool named = false; ///< It was asked for itself, not found in a folder.
  bool input = false; ///< It was found in an `Inputs` folder.
};

struct TestQueue {
  using Delivery = std::function<void()>;

  /// Folders are searched in order of name, but not what is hidden or linked, nor lit's `Output`.
  std::vector<std::string> paths;
  unsigned jobs;
  Runner *runner; ///< Null if nothing will run. Else what no suite counts as a test is left out.
  bool onceEach = false; ///< A file that has several names, through links, is taken by only one.
  std::function<std::optional<Test>(const TestFile &)> open;
  /// Is called on any thread. Deliveries are made one at a time, in the order of the files.
  std::function<Delivery(const TestFile &, Test)> work;

  /// If set, just these are taken, and `paths` is not searched.
  const std::vector<TestFile> *only = nullptr;

  void drain(const std::function<void(size_t done, size_t total)> &onProgress) const;
};

} // namespace filecheck
