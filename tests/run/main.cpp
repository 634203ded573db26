#include "core/script/spelled_calls.h"
#include "server/run/execute/capture.h"

#include <gmock/gmock.h>

int main(int argc, char **argv) {
  // The runner makes whatever program it is part of stand in for FileCheck.
  if (filecheck::isFileCheck(argv[0]))
    return filecheck::captureCall(argv[0], {argv + 1, argv + argc}).value_or(2);
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
