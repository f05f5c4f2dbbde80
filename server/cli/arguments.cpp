// The only file that includes CLI11, which is slow to compile.
#include "server/cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <ranges>

#include "core/base/text.hpp"
#include "core/source/file_store.hpp"

namespace server {
namespace {

using Handler = std::function<void(const std::string&)>;

/// An option with one value, whose handler runs for each time that it is given.
CLI::Option* add_value(CLI::App& command, const std::string& name, const std::string& value_name,
                       const std::string& help, const Handler& handle) {
  return command.add_option_function<std::string>(name, handle, help)
      ->type_name(value_name)
      ->trigger_on_parse();
}

template <class T>
T or_reject(core::Result<T> result) {
  if (!result) throw CLI::ValidationError{result.error().message};
  return std::move(*result);
}

template <class Enum>
std::string choices() {
  return core::join(core::enum_names<Enum>, ", ");
}

template <class Enum>
Enum choice(std::string_view noun, const std::string& name, std::optional<Enum> value) {
  if (!value)
    throw CLI::ValidationError{std::format("'{}' is not a {}: use one of {}", name, noun, choices<Enum>())};
  return *value;
}

template <class Enum>
Enum choice(std::string_view noun, const std::string& name) {
  return choice(noun, name, core::from_name<Enum>(core::lowercase(name)));
}

void add_timeout(CLI::App& command, Arguments& arguments) {
  command
      .add_option_function<double>(
          "--timeout",
          [&](double seconds) { arguments.compile_timeout = decltype(arguments.compile_timeout){seconds}; },
          "How long a compiler may take for one file (default 10)")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.001, 86400.0).description(""));
}

void add_shader_options(CLI::App& command, Arguments& arguments) {
  core::Settings& settings = arguments.settings;
  add_value(command, "--format", "FORMAT", choices<Format>(),
            [&](const std::string& name) { arguments.format = choice<Format>("format", name); });
  add_value(command, "--target", "TARGET", choices<core::Target>() + " (repeatable)",
            [&](const std::string& name) {
              core::add_unique(settings.targets, choice<core::Target>("target", name));
            });
  add_value(command, "-I", "DIR", "Look for includes and imports in this folder (repeatable)",
            [&](const std::string& folder) { settings.include_paths.push_back(core::canonical_path(folder)); });
  add_value(command, "-D", "NAME[=VALUE]", "Define a macro (repeatable)",
            [&](const std::string& text) { settings.defines.push_back(or_reject(core::parse_define(text))); });
  add_value(command, "--language", "LANGUAGE", choices<core::Language>(),
            [&](const std::string& name) { settings.language = choice<core::Language>("language", name); });
  add_value(command, "--stage", "STAGE", "vertex, fragment, compute and so on",
            [&](const std::string& name) { settings.stage = choice("stage", name, core::parse_stage(name)); });
  add_value(command, "--entry", "NAME[:STAGE]", "An HLSL or Slang entry point (repeatable)",
            [&](const std::string& text) {
              settings.entry_points.push_back(or_reject(core::parse_entry_point(text)));
            });
  command.add_option("-j,--jobs", arguments.jobs, "Files to check at once (default: one for each core)")
      ->type_name("N")
      ->check(CLI::Range(1U, 1024U).description(""));
  add_timeout(command, arguments);
}

void add_rule_option(CLI::App& command, core::Settings& settings) {
  add_value(command, "--rule", "RULE", "Lay buffers out under this rule instead of their own",
            [&](const std::string& name) {
              const std::vector<core::RuleChoice>& all = core::rule_choices();
              const auto found = std::ranges::find(all, name, &core::RuleChoice::name);
              if (found == all.end()) {
                throw CLI::ValidationError{
                    std::format("'{}' is not a layout rule: use one of {}", name,
                                core::join(all | std::views::transform(&core::RuleChoice::name), ", "))};
              }
              settings.rule = *found;
            });
}

}  // namespace

std::expected<Arguments, int> parse_arguments(std::span<char*> words) {
  Arguments arguments;
  CLI::App app{"Shows where every byte and every binding of a shader ends up.", "shadelens"};
  app.set_version_flag("--version", "shadelens " SHADELENS_VERSION);
  app.require_subcommand(0, 1);
  app.failure_message([](const CLI::App*, const CLI::Error& error) {
    return std::format("shadelens: {}\nRun with --help to see the options.\n", error.what());
  });
  const auto add_command = [&](const std::string& name, Command command, const std::string& help) -> CLI::App& {
    return *app.add_subcommand(name, help)->callback([&arguments, command] { arguments.command = command; });
  };

  CLI::App& inspect = add_command("inspect", Command::inspect, "Print layouts and bindings");
  inspect.add_option("PATH", arguments.paths, "Shader files or folders")->required();
  add_shader_options(inspect, arguments);
  add_rule_option(inspect, arguments.settings);

  CLI::App& lint = add_command("lint", Command::lint, "Print findings; exit with 1 on errors or warnings");
  lint.add_option("PATH", arguments.paths, "Shader files or folders (default: the current folder)");
  add_shader_options(lint, arguments);
  lint.add_flag("--strict", arguments.strict, "Also exit with 1 when a file could not be fully checked");

  CLI::App& explain = add_command("explain", Command::explain, "List the lint rules, or explain one");
  explain.add_option("RULE", arguments.rule_to_explain, "The rule's name");

  CLI::App& lsp = add_command("lsp", Command::lsp, "Run the language server on standard input and output");
  lsp.add_flag("--stdio", "Accepted because editors pass it");
  lsp.add_option("--clientProcessId", arguments.client_process, "Exit when this process does");
  add_timeout(lsp, arguments);

  try {
    app.parse(static_cast<int>(words.size()), words.data());
    if (app.get_subcommands().empty())
      throw CLI::ValidationError{"give a command: inspect, lint, explain or lsp"};
  } catch (const CLI::ParseError& error) {
    return std::unexpected(app.exit(error) == 0 ? exit_status::clean : exit_status::failed);
  }
  return arguments;
}

}  // namespace server
