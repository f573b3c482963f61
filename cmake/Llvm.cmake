# Finds LLVM and offers its Support library, linked statically, as the target `llvm_support`.
find_package(LLVM 19.1 CONFIG REQUIRED HINTS /usr/lib/llvm-19)

add_library(llvm_support INTERFACE)
target_include_directories(llvm_support SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(llvm_support INTERFACE LLVMSupport)

# MLIR's integer solver needs no other part of MLIR.
find_library(KERNLINT_PRESBURGER libMLIRPresburger.a HINTS ${LLVM_LIBRARY_DIRS} REQUIRED)
add_library(presburger INTERFACE)
target_link_libraries(presburger INTERFACE ${KERNLINT_PRESBURGER} llvm_support)
