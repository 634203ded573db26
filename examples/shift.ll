; InstCombine turns arithmetic by powers of two into shifts. Hover on the numeric blocks.
;
; RUN: opt -passes=instcombine -S < %s | FileCheck %s

declare void @use(i32)

define i32 @scale(i32 %x) {
; CHECK-LABEL: @scale(
; CHECK-NEXT:    [[EIGHT:%.+]] = shl i32 %x, [[#BITS:]]
; CHECK-NEXT:    call void @use(i32 [[EIGHT]])
; CHECK-NEXT:    [[SIXTEENTH:%.+]] = lshr i32 %x, [[#BITS + 1]]
; CHECK-NEXT:    ret i32 [[SIXTEENTH]]
  %eight = mul i32 %x, 8
  call void @use(i32 %eight)
  %sixteenth = udiv i32 %x, 16
  ret i32 %sixteenth
}
