#include "harness/cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "harness/cli/installation.hpp"
#include "harness/cli/option_values.hpp"
#include "harness/record/printable.hpp"

namespace assay::cli {
namespace {

/// An option that takes one value, which `take` checks and stores.
CLI::Option* add_parsed(CLI::App& command, const std::string& name, const std::string& value_name,
                        const std::string& help,
                        const std::function<void(const std::string&)>& take) {
  return command.add_option_function<std::string>(name, take, help)->type_name(value_name);
}

CLI::Option* add_text(CLI::App& command, const std::string& name, const std::string& value_name,
                      const std::string& help, std::string& value) {
  return add_parsed(command, name, value_name, help, [name, &value](const std::string& text) {
    if (text.empty()) fail(Status::invalid_argument, name, " is empty; expected a value");
    value = text;
  });
}

/// Each use takes one value, so that a path after it stays a path.
void add_repeatable(CLI::App& command, const std::string& name, const std::string& value_name,
                    const std::string& help, std::vector<std::string>& values) {
  command.add_option(name, values, help)->type_name(value_name)->allow_extra_args(false);
}

void add_backend_option(CLI::App& command, Arguments& arguments, const std::string& fallback) {
  add_repeatable(
      command, "--backend", "NAME|FILE",
      "reference, opencl, cuda, torch, FILE.py:NAME, a .cu or .cpp file, or a plugin (default: " +
          fallback + ")",
      arguments.options.backends);
}

void add_case_options(CLI::App& command, Arguments& arguments) {
  harness::Selection& selection = arguments.selection;
  command
      .add_option("PATH", arguments.paths,
                  "Spec files or folders (default: the installed conformance suite)")
      ->type_name("");
  add_repeatable(command, "--filter", "GLOB", "Cases whose whole id matches; * and ? are wild",
                 selection.filters);
  add_repeatable(command, "--op", "OP", "Cases of this op", selection.ops);
  add_repeatable(command, "--tag", "TAG", "Cases with this tag; large ones need --tag large",
                 selection.tags);
  command
      .add_option_function<std::vector<std::string>>(
          "--dtype", [&](const auto& names) { selection.dtypes = parse_dtypes(names); },
          "Cases whose data has this type, as `assay support` shows it")
      ->type_name("TYPE")
      ->allow_extra_args(false);
  add_parsed(command, "--shard", "I/N", "Every Nth selected case, from the Ith",
             [&](const std::string& text) { parse_shard(text, selection); });
}

void add_abi_option(CLI::App& command, Arguments& arguments) {
  command
      .add_flag_function(
          "--abi,!--no-abi", [&](int64_t value) { arguments.abi_checks = value > 0; },
          "Add the cases abi/OP/CHECK (default: with no PATH, or on a plugin's path)")
      ->take_last();
}

/// Of every command that puts cases to backends.
void add_query_options(CLI::App& command, Arguments& arguments) {
  harness::RunOptions& options = arguments.options;
  add_case_options(command, arguments);
  add_backend_option(command, arguments, "opencl and cuda");
  add_parsed(command, "--math", "MODE", "Replaces every case's math: strict, tf32 or fast",
             [&](const std::string& text) { options.math = parse_math(text); });
  add_repeatable(command, "--without", "OUTPUT",
                 "Takes this optional output, such as lse, out of every case", options.without);
  add_repeatable(command, "--device", "INDEX|NAME|all",
                 "Cases are spread over these (default: the first GPU, and others of its model)",
                 options.devices);
  command.add_flag("--no-vendor", options.no_vendor, "Only the backend's own kernels");
  command.add_flag("--deterministic", options.deterministic, "Only deterministic algorithms");
  add_text(command, "--json", "FILE", "Write the results as JSON", arguments.json_file);
}

void add_report_options(CLI::App& command, ReportArguments& reports) {
  add_text(command, "--junit", "FILE", "Write the results as JUnit XML", reports.junit_file);
  add_text(command, "--html", "FILE", "Write the results as one web page", reports.html_file);
}

void add_known_failures_option(CLI::App& command, ReportArguments& reports) {
  add_parsed(command, "--known-failures", "FILE", "A list of failures to report as xfail",
             [&](const std::string& file) {
               reports.known_failures_file = file;
               reports.known_failures = harness::read_known_failures(file);
             });
}

void add_run_options(CLI::App& command, Arguments& arguments) {
  harness::RunOptions& options = arguments.options;
  add_query_options(command, arguments);
  command.get_option("--shard")->description(
      "Every Nth case, from the Ith (default: this task's, in a Slurm job array)");
  add_report_options(command, arguments.reports);
  add_known_failures_option(command, arguments.reports);
  add_text(command, "--algorithm", "GLOB", "Algorithms by name; 'default' is what a host gets",
           options.algorithm);
  add_parsed(command, "--knobs", "A=1,B=2", "Exactly these knob settings",
             [&](const std::string& text) { options.knobs = parse_knobs(text); });
  add_parsed(
      command, "--workspace-limit", "SIZE", "Only algorithms that need no more, as in 64MiB",
      [&](const std::string& text) { options.workspace_limit = parse_workspace_limit(text); });
  add_parsed(command, "--seed", "N", "Selects the random data (default: 0)",
             [&](const std::string& text) { options.seed = parse_seed(text); });
  add_parsed(
      command, "--timeout", "SECONDS",
      "For one execution, compiling included (default: 60 + 20 x the estimate)",
      [&](const std::string& text) { options.timeout_seconds = parse_seconds("--timeout", text); });
  add_parsed(command, "-j,--jobs", "N",
             "Cases at once (default: one for each core; when timing, for each GPU)",
             [&](const std::string& text) { arguments.jobs = parse_jobs(text); });
  command.add_flag("--resume", arguments.resume,
                   "Finish the run in the --json or tuning file, if there is one");
  command.add_flag("--strict", options.strict, "Unsupported and skipped cases are failures");
  add_text(command, "--cache-dir", "DIR", "Where backends keep compiled kernels",
           options.cache_directory);
  add_text(command, "--trace", "FILE", "Write each step's device time as a Chrome trace",
           arguments.trace_file);
  add_text(command, "--dump", "DIR",
           "Save a program's tensors, and each failure's with a spec that replays it",
           options.dump_directory);
  command.add_flag("-q,--quiet", arguments.quiet, "Print only failures and the summary");
}

CLI::App& add_command(CLI::App& app, const std::string& name, const std::string& summary,
                      const std::string& example) {
  return *app.add_subcommand(name, summary)->footer("Example:\n  assay " + name + " " + example);
}

void add_fuzz_command(CLI::App& app, Arguments& arguments) {
  CLI::App& command =
      add_command(app, "fuzz", "Check random problems near the cases, and shrink each failure",
                  "--backend opencl --op conv --time 600 -q");
  FuzzArguments& fuzz = arguments.fuzz;
  add_run_options(command, arguments);
  command.get_option("--seed")->description("Selects the problems and their data (default: 0)");
  command.add_flag("--all-knobs", arguments.options.all_knobs,
                   "Every knob setting of each algorithm");
  add_parsed(command, "--cases", "N", "How many to draw (default: 1000, or no limit with --time)",
             [&](const std::string& text) { fuzz.cases = parse_count("--cases", text, 1); });
  add_parsed(command, "--time", "SECONDS", "Draw no more after this long",
             [&](const std::string& text) { fuzz.seconds = parse_seconds("--time", text); });
  add_parsed(command, "--first", "N", "The number of the first case (default: 0)",
             [&](const std::string& text) { fuzz.first = parse_count("--first", text, 0); });
  command
      .add_flag("--realistic", fuzz.realistic, "Draw sizes, types and layouts as models have them")
      ->needs("PATH");
  command.add_flag("--print", fuzz.only_prints, "Print the drawn cases as a spec, and run none")
      ->excludes("--time", "--json", "--junit", "--html", "--trace");
  add_text(command, "-o,--output", "DIR", "Where shrunk cases go (default: " + fuzz.folder + ")",
           fuzz.folder);
}

void add_results_commands(CLI::App& app, Arguments& arguments) {
  ReportArguments& reports = arguments.reports;
  const auto add_inputs = [&](CLI::App& command, const std::string& help) {
    return command.add_option("FILE", reports.inputs, help)->type_name("")->required();
  };
  CLI::App& report = add_command(app, "report", "Print a results file, or render it as a report",
                                 "results.json --html report.html");
  add_inputs(report, "A file that --json wrote")->expected(1)->allow_extra_args(false);
  add_report_options(report, reports);
  add_known_failures_option(report, reports);
  report.add_flag("-q,--quiet", arguments.quiet, "Print only failures and the summary");

  CLI::App& merge = add_command(app, "merge", "Join the results files of all shards of a run",
                                "shard-*.json -o results.json");
  add_inputs(merge, "The file that --json wrote for each shard");
  add_text(merge, "-o,--output,--json", "FILE", "The joined results", arguments.json_file)
      ->required();
  add_report_options(merge, reports);

  CLI::App& compare = add_command(app, "compare", "Find regressions between two results files",
                                  "main.json branch.json --max-slowdown 5%");
  add_inputs(compare, "The earlier results, then the later")->expected(2);
  add_parsed(compare, "--max-slowdown", "PERCENT", "What a time may grow by (default: 10%)",
             [&](const std::string& text) { reports.compare.max_slowdown = parse_slowdown(text); });
  compare.add_flag("--across-devices", reports.compare.across_devices,
                   "Compare times even if the devices differ");
  compare.add_flag("--no-times", reports.compare.no_times, "Compare all but the times")
      ->excludes("--max-slowdown", "--across-devices");
  compare.add_flag("-q,--quiet", arguments.quiet, "Print only regressions and the summary");
}

void add_import_command(CLI::App& app, ImportArguments& arguments) {
  CLI::App& command =
      add_command(app, "import",
                  "Write a spec from an ONNX model or tests, a KernelBench problem or a MIOpen log",
                  "resnet50.onnx --dim batch=64 -o resnet50.yaml");
  add_text(command, "SOURCE", "", "A .onnx or .py file, a folder of tests, or a log",
           arguments.source)
      ->required();
  add_text(command, "-o,--output", "FILE", "The spec; large tensors go into a folder beside it",
           arguments.output)
      ->required();
  add_parsed(command, "--dim", "NAME=N,...",
             "A model's open extents (default: 1), or a problem's sizes",
             [&](const std::string& text) { arguments.shapes.extents = parse_extents(text); })
      ->join(',');
  add_parsed(command, "--shape", "TENSOR=AxB[:TYPE]", "The shape of a tensor that depends on data",
             [&](const std::string& text) { parse_shape(text, arguments.shapes); })
      ->trigger_on_parse();
  add_parsed(command, "--dtype", "TYPE", "The type of a KernelBench problem's floats",
             [&](const std::string& text) { arguments.dtype = parse_dtypes({text}).front(); });
  add_text(command, "--name", "NAME", "What the cases' ids start with (default: from SOURCE)",
           arguments.name);
  command.add_flag("--force", arguments.force, "Replace FILE if it exists");
}

void add_commands(CLI::App& app, Arguments& arguments) {
  CLI::App& run = add_command(app, "run", "Check each case on every applicable algorithm",
                              "specs/models/resnet50.yaml --backend cuda --filter '*stem*'");
  CLI::App& bench = add_command(
      app, "bench", "Check, then time what passes; also takes --benchmark_NAME=VALUE flags",
      "specs/bench/matmul.yaml --backend cuda --json times.json");
  CLI::App& tune = add_command(app, "tune", "Store the fastest algorithm and knobs that pass",
                               "specs/models/resnet50.yaml --backend cuda -o tuning.json");
  harness::RunOptions& options = arguments.options;
  for (CLI::App* command : {&run, &bench, &tune}) add_run_options(*command, arguments);
  for (CLI::App* command : {&run, &bench}) {
    command->add_flag("--all-knobs", options.all_knobs, "Every knob setting of each algorithm");
    add_text(*command, "--tuning", "FILE", "Use a file that `assay tune` wrote",
             options.tuning_file);
  }
  for (CLI::App* command : {&bench, &tune}) {
    command->add_flag("--warm", arguments.options.warm, "Do not flush the cache between samples");
  }
  bench.add_flag("--fastest", options.fastest_only,
                 "Of own algorithms, only the default and the fastest other");
  add_parsed(bench, "--baseline", "BACKEND[:ALGORITHM]",
             "Compare each time with this backend's best, as in cuda or 'cuda:cudnn*'",
             [&](const std::string& text) { options.baseline = parse_baseline(text); });
  add_text(tune, "-o,--tuning", "FILE", "The tuning file to create or add to",
           arguments.tuning_output)
      ->required();
  add_fuzz_command(app, arguments);
  add_results_commands(app, arguments);

  CLI::App& list = add_command(app, "list", "Print the id of each case, with sweeps expanded",
                               "specs/models --op conv --tag large");
  add_case_options(list, arguments);
  for (CLI::App* command : {&run, &list}) add_abi_option(*command, arguments);
  add_backend_option(
      add_command(app, "devices", "Print each backend's devices", "--backend opencl"), arguments,
      "all installed");
  add_query_options(
      add_command(app, "support", "Print which ops and types each backend says it takes",
                  "--backend opencl --no-vendor"),
      arguments);
  CLI::App& ops = add_command(app, "ops", "Print each op's operands and attributes", "conv");
  ops.add_option("OP", arguments.selection.ops, "Only these ops")->type_name("");
  add_text(ops, "--markdown", "DIR", "As a page that lies beside DIR and links to the pages in it",
           arguments.op_pages);

  CLI::App& project = add_command(app, "new-plugin", "Write a working one-op plugin project",
                                  "my_kernel --kind cuda");
  add_text(project, "DIR", "", "A new or empty folder, which names the plugin",
           arguments.new_plugin_folder)
      ->required();
  add_text(project, "--kind", "cuda|opencl|cpu", "Where the kernel runs", arguments.new_plugin_kind)
      ->required();
  add_import_command(app, arguments.importing);
}

std::string selection_words(const Arguments& arguments) {
  std::string words;
  const auto add = [&](std::string_view option, const std::vector<std::string>& values) {
    for (const std::string& value : values) words += concat(option, harness::shell_quote(value));
  };
  add(" ", arguments.paths);
  add(" --op=", arguments.selection.ops);
  add(" --filter=", arguments.selection.filters);
  add(" --tag=", arguments.selection.tags);
  add(" --dtype=", arguments.selection.dtypes);
  return arguments.fuzz.realistic ? words + " --realistic" : words;
}

/// CLI11 would only say that a command is required.
void check_command_name(const CLI::App& app, const std::string& word) {
  std::vector<std::string> known;
  for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
  if (!word.starts_with('-') && std::ranges::count(known, word) == 0) {
    fail(Status::invalid_argument, unknown_name("command", word, known));
  }
}

}  // namespace

std::variant<Arguments, int> parse_arguments(int argc, char** argv) {
  Arguments arguments;
  CLI::App app("Checks tensor kernels against a reference, and times them.", "assay");
  app.set_version_flag("--version", "assay " ASSAY_VERSION);
  app.require_subcommand(1);
  add_commands(app, arguments);
  app.footer(
      "Example:\n  assay run specs/smoke\n\n`assay COMMAND --help` lists a command's options.");
  if (argc < 2) {
    std::cerr << app.help();
    return harness::bad_input_exit_status;
  }
  arguments.options.program = argv[0];
  arguments.options.worker_program = own_executable;
  arguments.options.plugin_folder = plugin_folder();
  arguments.words.assign(argv + 1, argv + argc);
  const std::string& command = arguments.words.front();
  check_command_name(app, command);

  std::vector<std::string> words;
  for (const std::string& word : arguments.words) {
    const bool is_benchmark_flag = command == "bench" && word.starts_with("--benchmark_");
    (is_benchmark_flag ? arguments.benchmark_flags : words).push_back(word);
  }
  std::ranges::reverse(words);  // As CLI11 takes them.
  try {
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : harness::bad_input_exit_status;
  }
  const CLI::App& chosen = *app.get_subcommands().front();
  arguments.options.command = chosen.get_name();
  const bool runs_cases = chosen.get_option_no_throw("--seed") != nullptr;
  if (runs_cases && chosen.count("--shard") == 0) take_slurm_shard(arguments.selection);
  arguments.options.trace = !arguments.trace_file.empty();
  arguments.options.selection = selection_words(arguments);
  if (arguments.resume && arguments.json_file.empty() && arguments.tuning_output.empty()) {
    fail(Status::invalid_argument, "--resume needs the file to finish, as in --json results.json");
  }
  return arguments;
}

}  // namespace assay::cli
