// This test fails on purpose: `capacity` grew from int to long, so a Buffer now takes 16 bytes
// rather than 8, and one check line was not updated.
//
// RUN: %clang_cc1 -triple x86_64-linux-gnu -O1 -emit-llvm %s -o - | FileCheck %s

struct Buffer {
  long capacity;
  int size;
};

// CHECK-LABEL: @bytes_for(
// CHECK:         [[BYTES:%.+]] = shl i64 %count, 3
// CHECK-NEXT:    ret i64 [[BYTES]]
unsigned long bytes_for(unsigned long count) { return count * sizeof(struct Buffer); }
