// What a stream answers for the optional entries that it does not override.
#include "assay/author.hpp"

namespace assay::author {

void Stream::fill(Binding /*to*/, uint8_t /*value*/, uint64_t /*bytes*/) {
  fail(Status::unsupported, "this plugin has no fill");
}

std::unique_ptr<Event> Stream::record_event() {
  fail(Status::unsupported, "this plugin has no events");
}

void Stream::hold(bool /*held*/) { fail(Status::unsupported, "this plugin cannot hold a stream"); }

void Stream::flush_cache() { fail(Status::unsupported, "this plugin cannot flush the cache"); }

double Stream::measure_limit(Limit /*limit*/, DType /*dtype*/, Math /*math*/) {
  fail(Status::unsupported, "this plugin has no probes");
}

}  // namespace assay::author
