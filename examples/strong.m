// Under ARC, a strong local holds its object until the scope ends.
//
// RUN: %clang_cc1 -triple x86_64-apple-macosx14 -fobjc-arc -emit-llvm %s -o - | FileCheck %s

id make(void);
void use(id);

// CHECK-LABEL: define{{.*}} void @borrow(
// CHECK:         [[SLOT:%.+]] = alloca ptr
// CHECK:         [[MADE:%.+]] = call ptr @make()
// CHECK-NEXT:    [[OWNED:%.+]] = {{.*}}@llvm.objc.retainAutoreleasedReturnValue(ptr [[MADE]])
// CHECK-NEXT:    store ptr [[OWNED]], ptr [[SLOT]]
// CHECK-NOT:     @llvm.objc.release
// CHECK:         call void @use(
// CHECK-NEXT:    call void @llvm.objc.storeStrong(ptr [[SLOT]], ptr null)
void borrow(void) {
  id object = make();
  use(object);
}
