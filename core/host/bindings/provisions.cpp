#include "core/host/bindings/provisions.hpp"

#include <algorithm>
#include <map>

#include "core/base/digest.hpp"
#include "core/host/bindings/stored_loads.hpp"

namespace core {
namespace {

bool uses_sdl_gpu(const HostFile& file) {
  return std::ranges::any_of(names("SDL_GPUShader", "SDL_GPUComputePipeline", "SDL_CreateGPUShader",
                                   "SDL_CreateGPUComputePipeline", "SDL_CreateGPUGraphicsPipeline"),
                             [&file](std::string_view name) { return file.has_name(name); });
}

std::string digest_of_program(const HostIndex& index) {
  std::string all;
  for (const HostFile* file : index.files()) all += file->path().text() + digest_of(file->source->text());
  return digest_of(all);
}

}  // namespace

struct ProvisionReader::State {
  std::shared_ptr<const HostIndex> index;
  flow::Program program;
  std::optional<ProvisionCache> cache;
  std::map<const HostFile*, Result<std::vector<flow::Load>>> loads;
  std::string program_digest;  // on first need

  const Result<std::vector<flow::Load>>& loads_in(const HostFile& file) {
    const auto [found, is_new] = loads.try_emplace(&file);
    if (is_new) found->second = cache ? read_through(*cache, file) : read(file);
    return found->second;
  }

  Result<std::vector<flow::Load>> read(const HostFile& file) {
    Result<std::vector<flow::Load>> found = flow::loads_in(program, file);
    program.release(file);
    return found;
  }

  /// Any file may hold a helper or a write that bears on a layout, so an entry is for one text of them all.
  Result<std::vector<flow::Load>> read_through(const ProvisionCache& kept, const HostFile& file) {
    if (program_digest.empty()) program_digest = digest_of_program(*index);
    const std::string entry = kept.read(file.path()).value_or("");
    if (entry.starts_with(program_digest)) {
      if (auto known = flow::loads_from(std::string_view{entry}.substr(program_digest.size()), *index))
        return *std::move(known);
    }
    Result<std::vector<flow::Load>> found = read(file);
    if (found) kept.write(file.path(), program_digest + flow::bytes_of(*found));
    return found;
  }
};

ProvisionReader::ProvisionReader(std::shared_ptr<const HostIndex> index, std::optional<ProvisionCache> cache) {
  const HostIndex& kept = *index;
  state_ = std::make_shared<State>(std::move(index), flow::Program{kept}, std::move(cache));
}

std::shared_ptr<const Provisions> ProvisionReader::provisions_for(const Path& shader) {
  const auto provisions = std::make_shared<Provisions>(state_->index);
  for (const auto [file, position] : state_->index->mentions_of(shader)) {
    const std::string& text = file->source->text();
    const auto end = static_cast<SourceOffset>(std::min(text.find_first_of("\">\r\n", position), text.size()));
    Provisions::Site site{.name = {file->source.get(), position, end}, .uses_sdl = uses_sdl_gpu(*file)};
    if (host_language_of(file->path()) != HostLanguage::cpp) {
      site.why_none = "layouts are read only from C and C++";
    } else if (const Result<std::vector<flow::Load>>& loads = state_->loads_in(*file); !loads) {
      site.why_none = loads.error().message;
    } else {
      std::ranges::copy_if(*loads, std::back_inserter(site.loads), [&site](const flow::Load& load) {
        return load.file_name.contains(*site.name.file, site.name.begin);
      });
      if (site.loads.empty())
        site.why_none = "the name cannot be traced to a call of Vulkan or D3D12 that creates a pipeline";
    }
    provisions->sites.push_back(std::move(site));
  }
  return provisions;
}

}  // namespace core
