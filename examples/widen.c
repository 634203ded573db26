// One function under two ABIs: `long` has 64 bits on Linux and 32 on Windows. The prefixes LINUX
// and WINDOWS each define RESULT, and a shared line uses it, so it is one variable.
//
// RUN: %clang_cc1 -triple x86_64-linux-gnu -O1 -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LINUX -DLONG=i64
// RUN: %clang_cc1 -triple x86_64-windows-msvc -O1 -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,WINDOWS -DLONG=i32

// CHECK-LABEL: @widen(
// CHECK-SAME:    i16 noundef {{.*}}[[VALUE:%[a-z]+]])
// LINUX:         [[RESULT:%.+]] = sext i16 [[VALUE]] to i64
// WINDOWS:       [[RESULT:%.+]] = sext i16 [[VALUE]] to i32
// CHECK-NEXT:    ret [[LONG]] [[RESULT]]
long widen(short value) { return value; }

// This RESULT is another variable: renaming one leaves the other alone.
// CHECK-LABEL: @twice(
// CHECK:         [[RESULT:%.+]] = shl nsw i32 %count, 1
// CHECK-NEXT:    ret i32 [[RESULT]]
int twice(int count) { return count * 2; }
