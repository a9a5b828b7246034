// A program, built for one device.
#include "assay/program.hpp"

namespace assay::host {

ProgramPlan::ProgramPlan(const Context& context, const Program& program, const Query& query)
    : ProgramPlan(context, program, std::vector(program.steps.size(), query)) {}

ProgramPlan::ProgramPlan(const Context& context, Program program, const std::vector<Query>& queries)
    : program_(std::move(program)) {
  if (queries.size() != program_.steps.size()) {
    fail(Status::invalid_argument, queries.size(), " queries are given; the program has ",
         program_.steps.size(), " steps");
  }
  std::vector<uint64_t> workspace_bytes;
  for (size_t step = 0; step < queries.size(); ++step) {
    try {
      plans_.push_back(context.plan(program_.steps[step].problem, queries[step]));
    } catch (const Error& error) {
      fail(error.status(), program_.describe_step(step), ": ", error.what());
    }
    workspace_bytes.push_back(algorithm(step).workspace_bytes);
  }
  layout_ = lay_out_arena(program_, workspace_bytes);
  for (const Program::Step& step : program_.steps) {
    std::vector<uint64_t>& offsets = operand_offsets_.emplace_back();
    for (const View& view : step.views) offsets.push_back(offset_of(view));
  }
}

uint64_t ProgramPlan::offset_of(const View& view) const {
  return layout_.variables[program_.index_of(view)] + view.begin_byte();
}

void ProgramPlan::execute(const Stream& stream, Binding arena) const {
  for (size_t step = 0; step < step_count(); ++step) execute_step(step, stream, arena);
}

void ProgramPlan::execute_step(size_t step, const Stream& stream, Binding arena) const {
  thread_local std::vector<Binding> operands;  // Kept between calls, so that none allocates.
  operands.clear();
  for (const uint64_t offset : operand_offsets_.at(step)) operands.push_back(arena + offset);
  const uint64_t bytes = algorithm(step).workspace_bytes;
  plans_[step].execute(stream, operands, bytes == 0 ? Binding{} : arena + layout_.workspaces[step],
                       bytes);
}

}  // namespace assay::host
