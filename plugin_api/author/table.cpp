// The C table in front of an author's classes.
#include <algorithm>
#include <cstdio>

#include "assay/author.hpp"
#include "assay/op.hpp"
#include "plugin_api/author/promises.hpp"
#include "plugin_api/author/selector.hpp"
#include "plugin_api/src/abi.hpp"

struct AssayContext {
  std::unique_ptr<assay::author::Device> device;
  assay::author::Selector selector;
};

struct AssayStream {
  std::unique_ptr<assay::author::Stream> stream;
  const AssayContext* context;
};

struct AssayEvent {
  std::unique_ptr<assay::author::Event> event;
};

struct AssayPlan {
  AssayPlan(const AssayContext& owner, assay::Problem resolved, const assay::Query& query)
      : context(&owner),
        problem(std::move(resolved)),
        chosen(owner.selector.first(problem, query)),
        exported(exporter.algorithm(chosen.algorithm)),
        promises(problem, chosen.algorithm, owner.device->info().runtime) {
    const auto has_elements = [](const assay::Tensor& output) {
      return output.element_count() > 0;
    };
    if (std::any_of(problem.outputs.begin(), problem.outputs.end(), has_elements))
      run = chosen.build();
  }

  const AssayContext* context;
  assay::Problem problem;
  assay::author::Candidate chosen;
  assay::c_abi::Exporter exporter;
  const AssayAlgorithm* exported;
  assay::author::Promises promises;
  assay::author::Plan run;  ///< Empty if there is nothing to write.
};

namespace assay::author {
namespace {

/// Never destroyed: a driver may be gone by the time that static destructors run.
Backend* backend = nullptr;

AssayStatus report(AssayError* error, Status status, const char* message) noexcept {
  if (error != nullptr && error->struct_size >= ASSAY_SIZE_THROUGH(AssayError, message)) {
    std::snprintf(error->message, sizeof(error->message), "%s", message);
  }
  return static_cast<AssayStatus>(status);
}

template <class Body>
AssayStatus guarded(AssayError* error, Body body) noexcept {
  try {
    body();
    return ASSAY_OK;
  } catch (const Error& failure) {
    return report(error, failure.status(), failure.what());
  } catch (const std::bad_alloc&) {
    return report(error, Status::out_of_memory, "out of host memory");
  } catch (const std::exception& failure) {
    return report(error, Status::internal_error, failure.what());
  } catch (...) {
    return report(error, Status::internal_error, "an exception of unknown type");
  }
}

template <class Value>
Value& required(Value* pointer) {
  if (pointer == nullptr) fail(Status::invalid_argument, "a required argument is NULL");
  return *pointer;
}

ContextOptions import_options(const AssayContextOptions* raw) {
  ContextOptions options;
  options.warn = [](const std::string& text) { std::fprintf(stderr, "assay: %s\n", text.c_str()); };
  if (raw == nullptr) return options;
  ASSAY_CHECKED(AssayContextOptions, raw, warn_user);
  options.device_index = raw->device_index;
  options.native_context = raw->native_context;
  options.native_device = raw->native_device;
  options.cache_directory = c_abi::text_or_empty(raw->cache_directory);
  options.disk_cache = (raw->flags & ASSAY_CONTEXT_NO_DISK_CACHE) == 0;
  options.tuning_file = c_abi::text_or_empty(raw->tuning_file);
  if ((raw->flags & ASSAY_CONTEXT_LIMIT_WORKSPACE) != 0)
    options.workspace_limit = raw->workspace_limit;
  if (raw->warn != nullptr) {
    options.warn = [warn = raw->warn, user = raw->warn_user](const std::string& text) {
      warn(user, text.c_str());
    };
  }
  return options;
}

Problem resolved_problem(const AssayProblem* raw) {
  Problem problem = c_abi::import_problem(raw);
  problem.definer = definer_of(problem, backend->presumed_definer());
  return resolve(std::move(problem));
}

void execute_plan(const AssayPlan& plan, AssayStream& stream, const AssayExecution* raw) {
  ASSAY_CHECKED(AssayExecution, raw, workspace_bytes);
  if (stream.context != plan.context) {
    fail(Status::invalid_argument, "the stream and the plan are of different contexts");
  }
  // Kept between calls, so that a launch allocates nothing.
  thread_local std::vector<Binding> operands;
  operands.clear();
  for (uint32_t index = 0; index < raw->operand_count; ++index) {
    operands.push_back(c_abi::import_binding((&required(raw->operands))[index]));
  }
  const Execution execution{
      operands, raw->workspace == nullptr ? Binding{} : c_abi::import_binding(raw->workspace)};
  plan.promises.check(execution, raw->workspace_bytes);
  if (plan.run) plan.run(*stream.stream, execution);
}

void add_device_entries(AssayPlugin& table) {
  table.list_devices = [](AssayDeviceVisitor visit, void* user, AssayError* error) {
    return guarded(error, [&] {
      for (const DeviceInfo& device : backend->devices()) {
        const AssayDevice raw = c_abi::export_device(device);
        required(visit)(user, &raw);
      }
    });
  };
  table.create_context = [](const AssayContextOptions* raw, AssayContext** context,
                            AssayError* error) {
    return guarded(error, [&] {
      AssayContext*& result = required(context);
      const ContextOptions options = import_options(raw);
      std::unique_ptr<Device> device = backend->open(options);
      Selector selector(*device, backend->name(), options);
      result = new AssayContext{std::move(device), std::move(selector)};
    });
  };
  table.destroy_context = [](AssayContext* context) { delete context; };
  table.allocate = [](AssayContext* context, uint64_t bytes, void** buffer, AssayError* error) {
    return guarded(error, [&] {
      void*& result = required(buffer);
      result = required(context).device->allocate(bytes);
    });
  };
  table.release = [](AssayContext* context, void* buffer) {
    if (context != nullptr && buffer != nullptr) context->device->release(buffer);
  };
}

void add_stream_entries(AssayPlugin& table) {
  table.create_stream = [](AssayContext* context, const AssayStreamOptions* raw,
                           AssayStream** stream, AssayError* error) {
    return guarded(error, [&] {
      AssayStream*& result = required(stream);
      std::optional<void*> native;
      if (raw != nullptr && ASSAY_CHECKED(AssayStreamOptions, raw, native_stream).use_native != 0) {
        native = raw->native_stream;
      }
      result = new AssayStream{required(context).device->create_stream(native), context};
    });
  };
  table.destroy_stream = [](AssayStream* stream) { delete stream; };
  table.synchronize = [](AssayStream* stream, AssayError* error) {
    return guarded(error, [&] { required(stream).stream->synchronize(); });
  };
  table.write = [](AssayStream* stream, const AssayBinding* to, const void* from, uint64_t bytes,
                   AssayError* error) {
    return guarded(error,
                   [&] { required(stream).stream->write(c_abi::import_binding(to), from, bytes); });
  };
  table.read = [](AssayStream* stream, const AssayBinding* from, void* to, uint64_t bytes,
                  AssayError* error) {
    return guarded(error,
                   [&] { required(stream).stream->read(c_abi::import_binding(from), to, bytes); });
  };
  table.fill = [](AssayStream* stream, const AssayBinding* to, uint8_t value, uint64_t bytes,
                  AssayError* error) {
    return guarded(error,
                   [&] { required(stream).stream->fill(c_abi::import_binding(to), value, bytes); });
  };
}

void add_plan_entries(AssayPlugin& table) {
  table.list_algorithms = [](AssayContext* context, const AssayQuery* raw,
                             AssayAlgorithmVisitor visit, void* user, AssayError* error) {
    return guarded(error, [&] {
      const Query query = c_abi::import_query(raw);
      const Problem problem = resolved_problem(raw->problem);
      for (const Candidate& candidate : required(context).selector.select(problem, query)) {
        required(visit)(user, c_abi::Exporter().algorithm(candidate.algorithm));
      }
    });
  };
  table.create_plan = [](AssayContext* context, const AssayQuery* raw, AssayPlan** plan,
                         AssayError* error) {
    return guarded(error, [&] {
      AssayPlan*& result = required(plan);
      const Query query = c_abi::import_query(raw);
      result = new AssayPlan(required(context), resolved_problem(raw->problem), query);
    });
  };
  table.destroy_plan = [](AssayPlan* plan) { delete plan; };
  table.plan_algorithm = [](const AssayPlan* plan) {
    return plan == nullptr ? nullptr : plan->exported;
  };
  table.execute = [](const AssayPlan* plan, AssayStream* stream, const AssayExecution* execution,
                     AssayError* error) {
    return guarded(error, [&] { execute_plan(required(plan), required(stream), execution); });
  };
}

void add_timing_entries(AssayPlugin& table) {
  table.record_event = [](AssayStream* stream, AssayEvent** event, AssayError* error) {
    return guarded(error, [&] {
      AssayEvent*& result = required(event);
      result = new AssayEvent{required(stream).stream->record_event()};
    });
  };
  table.destroy_event = [](AssayEvent* event) { delete event; };
  table.seconds_between = [](AssayEvent* start, AssayEvent* stop, double* seconds,
                             AssayError* error) {
    return guarded(error, [&] {
      required(seconds) = required(stop).event->seconds_since(*required(start).event);
    });
  };
  table.hold = [](AssayStream* stream, uint32_t held, AssayError* error) {
    return guarded(error, [&] { required(stream).stream->hold(held != 0); });
  };
  table.flush_cache = [](AssayStream* stream, AssayError* error) {
    return guarded(error, [&] { required(stream).stream->flush_cache(); });
  };
  table.measure_limit = [](AssayStream* stream, AssayLimit limit, AssayDType dtype, AssayMath math,
                           double* per_second, AssayError* error) {
    return guarded(error, [&] {
      if (limit > ASSAY_LIMIT_ARITHMETIC) fail(Status::unsupported, "unknown limit ", limit);
      required(per_second) = required(stream).stream->measure_limit(
          static_cast<Limit>(limit), static_cast<DType>(dtype), static_cast<Math>(math));
    });
  };
}

}  // namespace

const AssayPlugin* plugin_table(Backend* (*create)()) noexcept {
  const AssayPlugin* result = nullptr;
  guarded(nullptr, [&] {
    static const AssayPlugin* const table = [&] {
      backend = create();
      static const std::string name = backend->name();
      static const std::string version = backend->version();
      static AssayPlugin entries{sizeof(AssayPlugin), ASSAY_ABI_MAJOR, ASSAY_ABI_MINOR,
                                 name.c_str(), version.c_str()};
      add_device_entries(entries);
      add_stream_entries(entries);
      add_plan_entries(entries);
      add_timing_entries(entries);
      return &entries;
    }();
    result = table;
  });
  return result;
}

}  // namespace assay::author
