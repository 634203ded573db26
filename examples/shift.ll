; InstCombine turns arithmetic by powers of two into shifts. Hover on the numeric blocks.
;
; RUN: opt -passes=instcombine -S < %s | FileCheck %s

define i32 @scale(i32 %x, ptr %out) {
; CHECK-LABEL: @scale(
; CHECK-NEXT:    [[EIGHT:%.+]] = shl i32 %x, [[#BITS:]]
; CHECK-NEXT:    store i32 [[EIGHT]], ptr %out
; CHECK-NEXT:    [[SIXTEENTH:%.+]] = lshr i32 %x, [[#BITS + 1]]
; CHECK-NEXT:    ret i32 [[SIXTEENTH]]
  %eight = mul i32 %x, 8
  store i32 %eight, ptr %out
  %sixteenth = udiv i32 %x, 16
  ret i32 %sixteenth
}
