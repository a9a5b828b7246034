// Loading a plugin, and opening its devices.
#include <dlfcn.h>

#include <algorithm>
#include <cstring>

#include "assay/host.hpp"
#include "plugin_api/host/call.hpp"
#include "plugin_api/src/abi.hpp"

namespace assay::host {
namespace {

const AssayPlugin& exported_table(const std::filesystem::path& file) {
  const std::string name = file.string();
  // A bare name is searched for as dlopen does, unless it is a file here.
  const bool exists = std::filesystem::exists(file);
  if (!exists && file.has_parent_path()) fail(Status::unavailable, name, ": no such file");
  void* library =
      dlopen((exists ? absolute(file) : file).c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  if (library == nullptr) {
    fail(Status::unavailable, name, " is not an Assay plugin that can be loaded: ", dlerror());
  }
  const auto entry = reinterpret_cast<AssayEntryPoint>(dlsym(library, ASSAY_ENTRY_POINT));
  if (entry == nullptr) {
    fail(Status::unavailable, name,
         " is not an Assay plugin: it does not export " ASSAY_ENTRY_POINT);
  }
  const AssayPlugin* table = entry(ASSAY_ABI_MAJOR);
  if (table == nullptr) {
    fail(Status::unavailable, name, " has no table for ABI version ", ASSAY_ABI_MAJOR);
  }
  if (table->abi_major != ASSAY_ABI_MAJOR) {
    fail(Status::unavailable, name, " has the wrong ABI: it speaks version ", table->abi_major,
         ", and this host version ", ASSAY_ABI_MAJOR);
  }
  constexpr size_t least = ASSAY_SIZE_THROUGH(AssayPlugin, execute);
  if (table->struct_size < least) {
    fail(Status::unavailable, name, " has the wrong ABI: its table has ", table->struct_size,
         " bytes; expected at least ", least);
  }
  return *table;
}

void check_required_entries(const AssayPlugin& table, const std::string& file) {
  std::vector<std::string> missing;
#define ASSAY_REQUIRE(entry) \
  if (table.entry == nullptr) missing.emplace_back(#entry)
  ASSAY_REQUIRE(name);
  ASSAY_REQUIRE(list_devices);
  ASSAY_REQUIRE(create_context);
  ASSAY_REQUIRE(destroy_context);
  ASSAY_REQUIRE(create_stream);
  ASSAY_REQUIRE(destroy_stream);
  ASSAY_REQUIRE(synchronize);
  ASSAY_REQUIRE(allocate);
  ASSAY_REQUIRE(release);
  ASSAY_REQUIRE(write);
  ASSAY_REQUIRE(read);
  ASSAY_REQUIRE(list_algorithms);
  ASSAY_REQUIRE(create_plan);
  ASSAY_REQUIRE(destroy_plan);
  ASSAY_REQUIRE(plan_algorithm);
  ASSAY_REQUIRE(execute);
  if (table.record_event != nullptr) {
    ASSAY_REQUIRE(destroy_event);
    ASSAY_REQUIRE(seconds_between);
  }
#undef ASSAY_REQUIRE
  if (!missing.empty()) {
    fail(Status::unavailable, file, " breaks the ABI: its table lacks ", join(missing));
  }
}

using Warn = std::function<void(const std::string&)>;

void forward_warning(void* user, const char* message) noexcept {
  (*static_cast<Warn*>(user))(c_abi::text_or_empty(message));
}

}  // namespace

Plugin Plugin::load(const std::filesystem::path& file) {
  const AssayPlugin& exported = exported_table(file);
  auto table = std::make_shared<AssayPlugin>();
  std::memcpy(table.get(), &exported, std::min(exported.struct_size, sizeof(AssayPlugin)));
  check_required_entries(*table, file.string());
  Plugin plugin;
  plugin.table_ = table;
  return plugin;
}

std::string Plugin::name() const { return table_->name; }
std::string Plugin::version() const { return c_abi::text_or_empty(table_->version); }

std::vector<DeviceInfo> Plugin::devices() const {
  Collector<AssayDevice, DeviceInfo, c_abi::import_device> found;
  call(table_->list_devices, found.visit, &found);
  std::vector<DeviceInfo> devices = found.take();
  if (devices.empty()) fail(Status::unavailable, "the plugin lists no device");
  return devices;
}

Context Plugin::open(const ContextOptions& options) const {
  const auto warn = std::make_shared<Warn>(options.warn);
  AssayContextOptions raw{.struct_size = sizeof(AssayContextOptions),
                          .device_index = options.device_index,
                          .native_context = options.native_context,
                          .native_device = options.native_device,
                          .cache_directory = c_abi::null_if_empty(options.cache_directory),
                          .tuning_file = c_abi::null_if_empty(options.tuning_file),
                          .workspace_limit = options.workspace_limit.value_or(0),
                          .warn = options.warn ? forward_warning : nullptr,
                          .warn_user = warn.get()};
  if (options.workspace_limit) raw.flags |= ASSAY_CONTEXT_LIMIT_WORKSPACE;
  if (!options.disk_cache) raw.flags |= ASSAY_CONTEXT_NO_DISK_CACHE;
  AssayContext* handle = nullptr;
  call(table_->create_context, &raw, &handle);
  Context context;
  context.table_ = table_;
  context.handle_ = {handle,
                     [table = table_, warn](AssayContext* done) { table->destroy_context(done); }};
  return context;
}

}  // namespace assay::host
