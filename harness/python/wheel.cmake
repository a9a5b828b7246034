# A wheel is a whole installation inside the package, with the small libraries that it links.

install(TARGETS assay_python LIBRARY DESTINATION .)

set(modules assay_python)
set_target_properties(assay_python PROPERTIES INSTALL_RPATH "$ORIGIN/lib/bundled")
set_target_properties(assay PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/bundled")
if(TARGET assay_onnx_reader)
  list(APPEND modules assay_onnx_reader)
  set_target_properties(assay_onnx_reader PROPERTIES INSTALL_RPATH "$ORIGIN/../bundled")
  # An RPATH, unlike a RUNPATH, also serves what libonnx needs in turn.
  target_link_options(assay_onnx_reader PRIVATE LINKER:--disable-new-dtags)
endif()

# NVIDIA's own wheels, which PyTorch brings along, then do in place of a toolkit.
if(TARGET assay_cuda)
  set(folders cu13 cuda_nvrtc cublas cudnn)
  list(TRANSFORM folders REPLACE ".+" "$ORIGIN/../../../nvidia/\\0/lib")
  set_target_properties(assay_cuda PROPERTIES INSTALL_RPATH "${folders}")
endif()

list(TRANSFORM modules REPLACE ".+" "\"$<TARGET_FILE:\\0>\"")
list(JOIN modules " " modules)
install(CODE "set(modules ${modules})")
install(CODE [[
  file(GET_RUNTIME_DEPENDENCIES RESOLVED_DEPENDENCIES_VAR libraries
    EXECUTABLES "$<TARGET_FILE:assay>" MODULES ${modules}
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|z)\\.so")
  foreach(library IN LISTS libraries)
    # A wheel cannot hold links, so each is stored under the name that it is asked for by.
    get_filename_component(name "${library}" NAME)
    get_filename_component(file "${library}" REALPATH)
    file(INSTALL "${file}" DESTINATION "${CMAKE_INSTALL_PREFIX}/lib/bundled" RENAME "${name}")
  endforeach()
]])
