#include "core/host/bindings/loads.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "core/base/text.hpp"
#include "core/host/bindings/layout_reader.hpp"

namespace core::flow {
namespace {

/// In the order of their bits.
constexpr std::array vulkan_stages{Stage::vertex,       Stage::tess_control, Stage::tess_evaluation,
                                   Stage::geometry,     Stage::fragment,     Stage::compute,
                                   Stage::task,         Stage::mesh,         Stage::ray_generation,
                                   Stage::any_hit,      Stage::closest_hit,  Stage::miss,
                                   Stage::intersection, Stage::callable};

constexpr auto d3d12_stages = std::to_array<std::pair<const char*, Stage>>({{"VS", Stage::vertex},
                                                                            {"HS", Stage::tess_control},
                                                                            {"DS", Stage::tess_evaluation},
                                                                            {"GS", Stage::geometry},
                                                                            {"PS", Stage::fragment},
                                                                            {"CS", Stage::compute},
                                                                            {"AS", Stage::task},
                                                                            {"MS", Stage::mesh}});

constexpr auto pipeline_calls =
    names("vkCreateGraphicsPipelines", "vkCreateComputePipelines", "vkCreateRayTracingPipelinesKHR",
          "CreateGraphicsPipelineState", "CreateComputePipelineState", "CreatePipelineState");

bool creates_pipelines(const HostFile* file) {
  return std::ranges::any_of(pipeline_calls, [file](std::string_view name) { return file->has_name(name); });
}

/// Whether it creates a pipeline, or names a shader for another function that may.
bool starts_pipeline(const Function& function) {
  return std::ranges::any_of(function.body, [](const Token& token) {
    if (token.kind != TokenKind::string) return std::ranges::contains(pipeline_calls, token.text);
    const std::string text = lowercase(token.text);
    return std::ranges::any_of(names(".spv", ".cso", ".dxil", ".dxbc", ".bin", ".hlsl", ".glsl", ".slang",
                                     ".fx", ".vert", ".frag", ".comp"),
                               [&text](std::string_view extension) { return text.contains(extension); });
  });
}

class LoadReader {
 public:
  explicit LoadReader(SharedValues& shared) : shared_(&shared) {}

  std::vector<Load> loads;

  void read(const CreatedPipeline& pipeline) {
    const std::size_t before = loads.size();
    pipeline.kind == PipelineKind::d3d12 ? add_d3d12_stages(pipeline) : add_vulkan_stages(pipeline);
    if (loads.size() == before) return;
    const Load common = layout_of(pipeline);
    for (Load& load : loads | std::views::drop(before)) {
      load.call = pipeline.call;
      load.is_d3d12 = pipeline.kind == PipelineKind::d3d12;
      load.layout = common.layout;
      load.root_signature = common.root_signature;
      load.why_unread = common.why_unread;
    }
  }

 private:
  void add(const Value& code, std::optional<Stage> stage, const Value& entry_point = {}) {
    const Value text = shared_->resolved(code);
    const std::vector<SourceRange> files = text.file_names();
    if (files.size() != 1) return;
    Load& load = loads.emplace_back(Load{.file_name = files.front(), .stage = stage});
    for (const SourceRange& literal : entry_point.is(Kind::text) ? entry_point.literals : text.literals)
      load.words.emplace_back(literal.text());
  }

  void add_d3d12_stages(const CreatedPipeline& pipeline) {
    for (const auto& [member, stage] : d3d12_stages) {
      const Value code = pipeline.description.member(member);
      add(code.is(Kind::aggregate) ? code.field("pShaderBytecode", 0) : code, stage);
    }
  }

  void add_vulkan_stages(const CreatedPipeline& pipeline) {
    const Value& description = pipeline.description;
    const std::optional<std::vector<Value>> stages =
        pipeline.kind == PipelineKind::vulkan_compute
            ? std::vector{description.field("stage", 3)}
            : elements_of(description.field("pStages", 4), description.field("stageCount", 3));
    for (const Value& each : stages.value_or(std::vector<Value>{})) {
      const auto stage =
          std::ranges::find(vulkan_stages, each.field("stage", 3).integer().value_or(0), vulkan_flag_of);
      add(each.is(Kind::aggregate) ? each.field("module", 4) : each,
          stage != vulkan_stages.end() ? std::optional{*stage} : std::nullopt, each.field("pName", 5));
    }
  }

  Load layout_of(const CreatedPipeline& pipeline) {
    const std::string where = fmt::format("the pipeline at {}:{}", pipeline.call.file->path().name(),
                                          pipeline.call.file->line_of(pipeline.call.begin));
    if (pipeline.is_conditional) return {.why_unread = where + " is created under an #if"};
    if (pipeline.kind == PipelineKind::d3d12) {
      const Value handle = shared_->resolved(pipeline.description.field("pRootSignature", 0));
      if (!handle.is_root_signature())
        return {.why_unread = "the root signature of " + where + " cannot be traced to one description"};
      Result<RootSignature> signature = root_signature_of(handle);
      if (!signature) return {.why_unread = signature.error().message};
      return {.root_signature = std::make_shared<const RootSignature>(*std::move(signature))};
    }
    static constexpr std::array<std::size_t, 3> positions{14, 4, 11};  // for each kind
    const Value handle = shared_->resolved(
        pipeline.description.field("layout", positions.at(std::to_underlying(pipeline.kind))));
    if (!handle.is(Kind::pipeline_layout))
      return {.why_unread = "the layout of " + where + " cannot be traced to one vkCreatePipelineLayout"};
    Result<PipelineLayout> layout = pipeline_layout_of(handle, *shared_);
    if (!layout) return {.why_unread = layout.error().message};
    return {.layout = std::make_shared<const PipelineLayout>(*std::move(layout))};
  }

  SharedValues* shared_;
};

}  // namespace

std::uint32_t vulkan_flag_of(Stage stage) {
  return 1U << static_cast<unsigned>(std::ranges::find(vulkan_stages, stage) - vulkan_stages.begin());
}

Result<std::vector<Load>> loads_in(Program& program, const HostFile& file) {
  if (!bears_on_layouts(file.source->text()) &&
      std::ranges::none_of(program.visible_from(file), creates_pipelines))
    return {};
  SharedValues shared{program, file};
  for (const Function& function : program.outline(file).functions) {
    if (starts_pipeline(function)) shared.run_once(function);
  }
  LoadReader reader{shared};
  // Reading one may run more functions, which add to the interpreter's list.
  const std::vector<CreatedPipeline> pipelines = shared.interpreter().pipelines();
  for (const CreatedPipeline& pipeline : pipelines) reader.read(pipeline);
  if (shared.interpreter().gave_up()) return fail("its code is too long or too deeply nested to follow");
  // A call that is reached again, as in a loop, may then have a layout that is unknown.
  const std::vector<Load> all = reader.loads;
  std::erase_if(reader.loads, [&all](const Load& load) {
    return load.why_unread.empty() && std::ranges::any_of(all, [&load](const Load& other) {
             return other.call == load.call && other.file_name == load.file_name && !other.why_unread.empty();
           });
  });
  return std::move(reader.loads);
}

}  // namespace core::flow
