#include "harness/cases/program.hpp"

#include <map>

#include "harness/cases/operation.hpp"
#include "harness/cases/stated_data.hpp"
#include "harness/cases/tensor_keys.hpp"
#include "harness/cases/views.hpp"

namespace assay::harness {
namespace {

constexpr size_t max_steps = 2000;

/// A tensor is described when a step first uses it, so that the op can suggest its type and shape.
class ProgramReader {
 public:
  ProgramReader(const Node& keys, Case& spec_case, const OpRegistry& more_ops)
      : keys_(keys),
        more_ops_(more_ops),
        case_(spec_case),
        program_(spec_case.kind.emplace<ProgramCase>().program),
        steps_(std::get<ProgramCase>(spec_case.kind).steps),
        inputs_(described(keys, "inputs")),
        outputs_(described(keys, "outputs")) {}

  void read() {
    const Node& steps = *keys_.find("steps");
    if (!steps.is_list() || steps.items.empty() || steps.items.size() > max_steps) {
      reject_value(steps, "steps", concat("a list of 1 to ", max_steps, " steps"));
    }
    for (const NodePtr& step : steps.items) {
      try {
        read_step(*step);
      } catch (const SpecError& error) {
        throw SpecError(concat(error.what(), "\n  in step ", steps_.size() + 1));
      }
    }
    list_inputs();
    list_outputs();
  }

 private:
  static NodePtr described(const Node& keys, const char* section) {
    const Entry* tensors = keys.entry(section);
    if (tensors == nullptr) return make_map(keys.position, {});
    for (const Entry& tensor : read_map(*tensors->value, section)) {
      check_tensor_keys(*tensor.value, tensor.key);
      if (const Entry* alias = tensor.value->entry("alias")) {
        reject(alias->position, tensor.key, " has an alias; in a program, a step takes a view of ",
               "a tensor, or writes to one that it reads");
      }
    }
    return tensors->value;
  }

  /// The tensor keys of a name that no step has used yet.
  NodePtr description_of(const Node& name, Side side) const {
    if (const Entry* input = inputs_->entry(name.text)) return input->value;
    if (side == Side::input) {
      std::vector<std::string> known;
      for (const Entry& input : inputs_->entries) known.push_back(input.key);
      for (const auto& [written, view] : last_writes_) {
        if (inputs_->find(written) == nullptr) known.push_back(written);
      }
      reject(name.position, unknown_name("tensor", name.text, known));
    }
    const Entry* output = outputs_->entry(name.text);
    return output == nullptr ? make_map(name.position, {}) : output->value;
  }

  void declare(const std::string& name, Tensor tensor, OperandData data) {
    tensor.name = name;
    if (inputs_->find(name) == nullptr) {
      program_.declare(std::move(tensor), data.offset);
    } else {
      program_.input(std::move(tensor), data.offset);
      input_data_[name] = std::move(data);
    }
  }

  host::View view_of(const Node& operand) const {
    return read_view(operand, program_.find(viewed_name(operand).text)->whole);
  }

  /// The step's operands as those of a plain case: tensor keys, or nothing for one that is bound.
  NodePtr spell_out(const Node& step, Side side, BoundOperands& bound) {
    const char* section = side == Side::input ? "inputs" : "outputs";
    const Node* operands = step.find(section);
    if (operands == nullptr) return make_map(step.position, {});
    std::vector<Entry> entries = read_map(*operands, section);
    for (Entry& operand : entries) {
      const Node& name = viewed_name(*operand.value);
      if (program_.find(name.text) == nullptr) {
        const NodePtr description = description_of(name, side);
        const bool is_input = inputs_->find(name.text) != nullptr;
        if (operand.value->is_scalar() && is_input == (side == Side::input)) {
          operand.value = description;
          continue;
        }
        auto [tensor, data] = read_lone_tensor(keys_, name.text, description);
        declare(name.text, std::move(tensor), std::move(data));
      }
      bound[operand.key] = view_of(*operand.value).tensor;
      operand.value = make_map(operand.value->position, {});
    }
    return make_map(operands->position, std::move(entries));
  }

  NodePtr as_plain_case(const Node& step, BoundOperands& bound) {
    std::vector<Entry> entries{{"inputs", step.position, spell_out(step, Side::input, bound)},
                               {"outputs", step.position, spell_out(step, Side::output, bound)}};
    for (const Entry& entry : step.entries) {
      if (entry.key != "inputs" && entry.key != "outputs") entries.push_back(entry);
    }
    for (const char* key : {"dtype", "layout", "math"}) {
      const Entry* inherited = keys_.entry(key);
      if (inherited != nullptr && step.find(key) == nullptr) entries.push_back(*inherited);
    }
    return make_map(step.position, std::move(entries));
  }

  host::Operands bind(const Node& step, Side side, Case& read) {
    const Node* operands = step.find(side == Side::input ? "inputs" : "outputs");
    host::Operands views;
    for (const Tensor& tensor : side == Side::input ? read.problem.inputs : read.problem.outputs) {
      const Node* operand = operands == nullptr ? nullptr : operands->find(tensor.name);
      if (operand == nullptr) {
        reject((operands == nullptr ? step : *operands).position, read.problem.op,
               " needs the name of a tensor for its output '", tensor.name, "'");
      }
      const std::string& name = viewed_name(*operand).text;
      if (program_.find(name) == nullptr) {
        declare(name, tensor, std::move(read.data[read.problem.index_of(tensor.name)]));
      }
      views.emplace_back(tensor.name, view_of(*operand));
      if (side == Side::output) last_writes_[name] = views.back().second;
    }
    return views;
  }

  void read_step(const Node& step) {
    read_map(step, "a step");
    check_keys(step, "step key",
               {"op", "inputs", "outputs", "attrs", "dtype", "layout", "math", "reference"});
    Case read{.id = concat(case_.id, "/step", steps_.size() + 1),
              .parent_id = case_.id,
              .position = step.position,
              .tags = case_.tags};
    try {
      BoundOperands bound;
      const NodePtr keys = as_plain_case(step, bound);
      read_operation(*keys, bound, read, more_ops_);
      program_.add({read.problem.op, bind(step, Side::input, read), bind(step, Side::output, read),
                    read.problem.attributes, read.problem.math, read.problem.definer});
    } catch (const Error& error) {
      reject_subject(step, error);
    }
    read.problem = program_.steps.back().problem;
    read.data.clear();
    for (const host::View& view : program_.steps.back().views) {
      // Only the alignment that an offset gives is part of the problem.
      const int64_t period = 8 * ASSAY_WORKSPACE_ALIGNMENT / bits_of(view.tensor.dtype);
      read.data.push_back({.offset = view.offset % period});
    }
    steps_.push_back(std::move(read));
  }

  void list_inputs() {
    for (const Entry& input : inputs_->entries) {
      const host::Program::Variable* variable = program_.find(input.key);
      if (variable == nullptr) reject(input.position, "no step uses the input ", input.key);
      case_.problem.inputs.push_back(variable->whole.tensor);
      case_.data.push_back(std::move(input_data_[input.key]));
    }
  }

  void list_outputs() {
    std::vector<std::string> written;
    for (const auto& [name, view] : last_writes_) written.push_back(name);
    check_keys(*outputs_, "tensor that a step writes", written);
    for (const auto& [name, last_write] : last_writes_) {
      const host::View& whole = program_.find(name)->whole;
      case_.problem.outputs.push_back(whole.tensor);
      OperandData& data = case_.data.emplace_back(OperandData{.offset = whole.offset});
      const Node* keys = outputs_->find(name);
      if (keys == nullptr) continue;
      if (inputs_->find(name) != nullptr) {
        check_keys(*keys, "key for the result of an input", {"values", "file"});
      }
      read_stated_data(*keys, whole.tensor, Side::output, data);
      if (data.values && last_write.tensor.element_count() != whole.tensor.element_count()) {
        reject(keys->position, name, " has a stated result; expected the last step that writes ",
               "it to write all of it");
      }
    }
  }

  const Node& keys_;
  const OpRegistry& more_ops_;
  Case& case_;
  host::Program& program_;
  std::vector<Case>& steps_;
  NodePtr inputs_;
  NodePtr outputs_;
  std::map<std::string, OperandData> input_data_;
  std::map<std::string, host::View> last_writes_;
};

/// Differs between programs that do other work, so that their problems' hashes do.
std::string program_fingerprint(const host::Program& program) {
  std::string text;
  for (const host::Program::Step& step : program.steps) {
    text += canonical_text(step.problem);
    for (const host::View& view : step.views) text += concat(view.tensor.name, "+", view.offset);
  }
  return hex(stable_hash(text));
}

}  // namespace

void read_program(const Node& keys, Case& spec_case, const OpRegistry& more_ops) {
  for (const char* key : {"op", "attrs", "reference"}) {
    if (const Entry* entry = keys.entry(key)) {
      reject(entry->position, "a program has no '", key,
             "'; put it in a step, where a sweep reaches it through a $variable");
    }
  }
  ProgramReader(keys, spec_case, more_ops).read();
  spec_case.settings = pick_keys(keys, {"math", "steps"});
  spec_case.problem.op = program_op;
  spec_case.problem.attributes["steps"] = program_fingerprint(spec_case.program());
}

}  // namespace assay::harness
