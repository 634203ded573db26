// Under ARC, a strong local holds its object until the scope ends. ID is the type of a pointer,
// which LLVM 15 changed.
//
// RUN: %clang_cc1 -triple x86_64-apple-macosx12 -fobjc-arc -emit-llvm %s -o - | FileCheck %s

id make(void);
void use(id);

// CHECK-LABEL: define{{.*}} void @borrow(
// CHECK:         [[SLOT:%.+]] = alloca [[ID:[^,]+]]
// CHECK:         [[MADE:%.+]] = call [[ID]] @make()
// CHECK-NEXT:    [[OWNED:%.+]] = {{.*}}@llvm.objc.retainAutoreleasedReturnValue([[ID]] [[MADE]])
// CHECK-NEXT:    store [[ID]] [[OWNED]], {{.+}} [[SLOT]]
// CHECK-NOT:     @llvm.objc.release
// CHECK:         call void @use(
// CHECK-NEXT:    call void @llvm.objc.storeStrong({{.+}} [[SLOT]], [[ID]] null)
void borrow(void) {
  id object = make();
  use(object);
}
