cmake_minimum_required(VERSION 3.22)
project(KernelTests LANGUAGES CXX)

find_package(Assay REQUIRED COMPONENTS verdict)
find_package(GTest REQUIRED)

add_executable(kernels_test kernels_test.cpp)
target_link_libraries(kernels_test PRIVATE Assay::verdict GTest::gtest_main)
