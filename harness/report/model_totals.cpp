#include "harness/report/model_totals.hpp"

#include <algorithm>
#include <map>

#include "assay/text.hpp"
#include "harness/record/units.hpp"

namespace assay::harness {
namespace {

std::string model_of(const std::string& id) {
  const size_t sweep = id.ends_with(']') ? std::min(id.find('['), id.size()) : id.size();
  const size_t slash = id.rfind('/', sweep);
  return (slash == std::string::npos ? "the model" : id.substr(0, slash)) + id.substr(sweep);
}

struct LayerResults {
  int64_t count = 0;
  const Result* by_default = nullptr;
  const Result* fastest = nullptr;
};

}  // namespace

double ModelTotal::total_us() const {
  double total = 0;
  for (const Result* layer : layers) total += cost_us(*layer);
  return total;
}

std::string ModelTotal::summary() const {
  int64_t count = 0;
  for (const Result* layer : layers) count += *layer->count;
  std::string text = concat(counted(count, "layer"), count == 1 ? " takes " : " take ");
  text += concat(format_seconds(total_us() / 1e6),
                 is_of_defaults ? " by default" : " on the fastest algorithms");
  if (saving_us > 0) {
    text += concat(", and ", format_seconds((total_us() - saving_us) / 1e6),
                   " on the fastest algorithms");
  }
  return untimed_layers == 0 ? text
                             : concat(text, "; that leaves out ", untimed_layers, " with no time");
}

std::vector<ModelTotal> model_totals(const RunRecord& run) {
  if (run.environment.command != "bench") return {};
  std::map<std::pair<std::string, std::string>, std::map<std::string_view, LayerResults>> models;
  for (const Result& result : run.results) {
    if (!result.count) continue;
    LayerResults& layer = models[{model_of(result.case_id), result.backend}][result.case_id];
    layer.count = *result.count;
    if (!result.timing.time_us) continue;
    if (result.is_default) layer.by_default = &result;
    if (layer.fastest == nullptr || result.timing.time_us < layer.fastest->timing.time_us) {
      layer.fastest = &result;
    }
  }
  std::vector<ModelTotal> totals;
  for (const auto& [key, layers] : models) {
    ModelTotal total{key.first, key.second};
    total.is_of_defaults = std::ranges::all_of(layers, [](const auto& entry) {
      return entry.second.by_default != nullptr || entry.second.fastest == nullptr;
    });
    for (const auto& [id, layer] : layers) {
      if (layer.fastest == nullptr) {
        total.untimed_layers += layer.count;
      } else {
        total.layers.push_back(total.is_of_defaults ? layer.by_default : layer.fastest);
        total.saving_us +=
            ModelTotal::cost_us(*total.layers.back()) - ModelTotal::cost_us(*layer.fastest);
      }
    }
    std::ranges::stable_sort(total.layers, std::greater(),
                             [](const Result* layer) { return ModelTotal::cost_us(*layer); });
    if (!total.layers.empty()) totals.push_back(std::move(total));
  }
  return totals;
}

}  // namespace assay::harness
