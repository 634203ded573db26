; RUN: opt -passes=instcombine -S %s | FileCheck %s
; CHECK-LABEL: @dozen(
; CHECK-NEXT: ret i32 12
define i32 @dozen() {
  %n = mul i32 3, 4
  ret i32 %n
}
