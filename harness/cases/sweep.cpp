#include "harness/cases/sweep.hpp"

#include <algorithm>
#include <map>

#include "harness/cases/limits.hpp"

namespace assay::harness {
namespace {

/// The keys that one point of an axis sets.
using Settings = std::vector<Entry>;
using SweepAxis = std::vector<Settings>;
using Variables = std::map<std::string, NodePtr>;

const std::vector<std::string>& case_keys() {
  static const std::vector<std::string> keys{
      "name",  "op",    "dtype", "layout",       "math",  "inputs",    "outputs",
      "attrs", "sweep", "tags",  "expect_error", "steps", "reference", "count"};
  return keys;
}

bool holds_operands(std::string_view key) { return key == "inputs" || key == "outputs"; }

NodePtr substitute(const NodePtr& node, const Variables& variables, size_t hops = 0) {
  if (!node->has_variables) return node;
  if (node->is_variable()) {
    const auto found = variables.find(node->text);
    if (found == variables.end()) {
      std::vector<std::string> known;
      for (const auto& [name, value] : variables) known.push_back(name);
      reject(node->position, unknown_name("variable", node->text, known));
    }
    if (hops >= std::min<size_t>(variables.size(), max_node_depth)) {
      reject(node->position, node->text, " is defined by itself");
    }
    return substitute(found->second, variables, hops + 1);
  }
  Node copy = *node;
  for (NodePtr& item : copy.items) item = substitute(item, variables, hops);
  for (Entry& entry : copy.entries) entry.value = substitute(entry.value, variables, hops);
  return finish(std::move(copy));
}

/// Spells each operand that is only a shape as a map, so that it merges with other tensor keys.
NodePtr spell_out_shapes(const Node& operands) {
  Node copy = operands;
  for (Entry& operand : copy.entries) {
    if (!operand.value->is_list()) continue;
    operand.value = make_map(operand.value->position, {{"shape", operand.position, operand.value}});
  }
  return finish(std::move(copy));
}

/// A case's keys, ready to merge.
NodePtr make_layer(const Position& position, const Settings& keys, const Variables& variables) {
  std::vector<Entry> entries;
  for (const Entry& entry : keys) {
    if (entry.key == "sweep") continue;
    NodePtr value = substitute(entry.value, variables);
    if (holds_operands(entry.key)) value = spell_out_shapes(*value);
    entries.push_back({entry.key, entry.position, value});
  }
  return make_map(position, std::move(entries));
}

const std::vector<NodePtr>& axis_values(const Node& values, std::string_view what) {
  if (!values.is_list() || values.items.empty()) reject_value(values, what, "a list of values");
  return values.items;
}

SweepAxis paired_axis(const Node& points, std::string_view what) {
  SweepAxis axis;
  for (const NodePtr& point : axis_values(points, what)) {
    if (!point->is_map()) reject_value(*point, concat("an entry of ", what), "a map");
    axis.push_back(point->entries);
  }
  return axis;
}

std::vector<SweepAxis> read_axes(const Node& sweep) {
  if (sweep.is_list()) return {paired_axis(sweep, "sweep")};
  std::vector<SweepAxis> axes;
  for (const Entry& entry : read_map(sweep, "sweep")) {
    const std::string what = "the sweep of " + entry.key;
    const std::vector<NodePtr>& values = axis_values(*entry.value, what);
    const bool takes_maps =
        entry.key.starts_with('$') || entry.key == "attrs" || holds_operands(entry.key);
    if (values.front()->is_map() && !takes_maps) {
      axes.push_back(paired_axis(*entry.value, what));
      continue;
    }
    SweepAxis& axis = axes.emplace_back();
    for (const NodePtr& value : values) axis.push_back({{entry.key, entry.position, value}});
  }
  return axes;
}

size_t count_points(const std::vector<SweepAxis>& axes, const Position& position) {
  size_t count = 1;
  for (const SweepAxis& axis : axes) {
    count *= axis.size();
    if (count > max_sweep_points) {
      reject(position, "this sweep is too large; expected at most ", max_sweep_points, " cases");
    }
  }
  return count;
}

/// The settings of one point, sorted by key.
Settings settings_at(const std::vector<SweepAxis>& axes, size_t point) {
  Settings settings;
  for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis) {
    const Settings& chosen = (*axis)[point % axis->size()];
    settings.insert(settings.begin(), chosen.begin(), chosen.end());
    point /= axis->size();
  }
  std::ranges::stable_sort(settings, {}, &Entry::key);
  for (size_t index = 0; index < settings.size(); ++index) {
    const Entry& setting = settings[index];
    if (setting.key == "name" || setting.key == "sweep") {
      reject(setting.position, "'", setting.key, "' cannot be swept");
    }
    const bool merges = setting.value->is_map() && !setting.key.starts_with('$');
    if (index > 0 && settings[index - 1].key == setting.key && !merges) {
      reject(setting.position, "two axes of the sweep set '", setting.key, "'");
    }
  }
  return settings;
}

std::string case_id(const std::string& name, const Settings& settings) {
  std::vector<std::string> parts;
  for (const Entry& setting : settings) {
    if (setting.key != "tags") parts.push_back(setting.key + "=" + flow_text(*setting.value));
  }
  return parts.empty() ? name : concat(name, "[", join(parts, ","), "]");
}

/// A program inherits nothing that belongs to an op, and an op no steps.
Settings inherited_keys(const Node& defaults, const Node& written) {
  Settings keys = defaults.entries;
  std::erase_if(keys, [&](const Entry& entry) {
    if (entry.key == "steps") return written.find("op") != nullptr;
    return written.find("steps") != nullptr &&
           (entry.key == "op" || entry.key == "attrs" || entry.key == "reference");
  });
  return keys;
}

NodePtr keys_at(const Node& defaults, const Node& written, const Settings& settings) {
  Variables variables;
  for (const Entry& setting : settings) {
    if (setting.key.starts_with('$')) variables[setting.key] = setting.value;
  }
  const auto layer = [&](const Settings& keys) {
    return make_layer(written.position, keys, variables);
  };
  NodePtr keys = merge_nodes(layer(inherited_keys(defaults, written)), layer(written.entries));
  for (const Entry& setting : settings) {
    if (setting.key.starts_with('$')) continue;
    // `insert` has an attribute of that name.
    const bool is_case_key =
        std::ranges::count(case_keys(), setting.key) > 0 && setting.key != "count";
    const Entry attribute{"attrs", setting.position, make_map(setting.position, {setting})};
    keys = merge_nodes(keys, layer({is_case_key ? setting : attribute}));
  }
  return keys;
}

}  // namespace

void check_case_keys(const Node& written, std::string_view what) {
  read_map(written, what);
  check_keys(written, "case key", case_keys());
}

NodePtr merge_nodes(const NodePtr& base, const NodePtr& over) {
  if (!base->is_map() || !over->is_map()) return over;
  std::vector<Entry> entries = base->entries;
  for (const Entry& entry : over->entries) {
    const auto found = std::ranges::find(entries, entry.key, &Entry::key);
    if (found == entries.end()) {
      entries.push_back(entry);
    } else {
      *found = {entry.key, entry.position, merge_nodes(found->value, entry.value)};
    }
  }
  return make_map(over->position, std::move(entries));
}

Expansion expansion_of(const Node& keys) {
  const Node* sweep = keys.find("sweep");
  if (sweep == nullptr) return {1, keys.expanded_size};
  const std::vector<SweepAxis> axes = read_axes(*sweep);
  const auto cases = static_cast<int64_t>(count_points(axes, sweep->position));
  int64_t values = cases * (keys.expanded_size - sweep->expanded_size);
  for (const SweepAxis& axis : axes) {
    for (const Settings& point : axis) {
      for (const Entry& setting : point) {
        values += cases / std::ssize(axis) *
                  (setting.value->expanded_size + std::ssize(setting.key) / text_bytes_per_value);
      }
    }
  }
  return {cases, values};
}

void expand_case(const NodePtr& defaults, const NodePtr& written,
                 const std::function<void(const std::string& id, const Node& keys)>& visit) {
  check_case_keys(*written, "a case");
  const NodePtr merged = merge_nodes(defaults, written);
  const Node* name = merged->find("name");
  if (name == nullptr) reject(written->position, "this case has no 'name'");
  if (std::ranges::any_of(read_text(*name, "name"), [](unsigned char c) { return c < ' '; })) {
    reject(name->position, "name has a control character; expected one line of text");
  }

  const Node* sweep = merged->find("sweep");
  const auto axes = sweep == nullptr ? std::vector<SweepAxis>() : read_axes(*sweep);
  const size_t count = sweep == nullptr ? 1 : count_points(axes, sweep->position);
  for (size_t point = 0; point < count; ++point) {
    const Settings settings = settings_at(axes, point);
    const std::string id = case_id(name->text, settings);
    try {
      visit(id, *keys_at(*defaults, *written, settings));
    } catch (const SpecError& error) {
      throw SpecError(concat(error.what(), "\n  in the case ", id));
    }
  }
}

}  // namespace assay::harness
