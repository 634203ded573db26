// This test fails on purpose: the field grew from int to long, and one check line was not updated.
//
// RUN: %clang_cc1 -triple x86_64-linux-gnu -O1 -emit-llvm %s -o - | FileCheck %s

struct Buffer {
  long capacity;
  int size;
};

// CHECK-LABEL: @size(
// CHECK:         [[FIELD:%.+]] = getelementptr {{.*}} %buffer, i64 4
// CHECK-NEXT:    [[SIZE:%.+]] = load i32, ptr [[FIELD]]
// CHECK-NEXT:    ret i32 [[SIZE]]
int size(struct Buffer *buffer) { return buffer->size; }
