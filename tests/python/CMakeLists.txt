# Each file of pytest's is one test.
if(NOT ASSAY_BUILD_PYTHON)
  return()
endif()

find_package(Python REQUIRED COMPONENTS Interpreter)
file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  add_test(NAME python.${name} COMMAND Python::Interpreter -m pytest -q -p no:cacheprovider ${file})
  set_tests_properties(python.${name} PROPERTIES LABELS python TIMEOUT 1200
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;OMP_NUM_THREADS=1")
endforeach()
