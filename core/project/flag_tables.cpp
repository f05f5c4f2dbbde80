// The names and the numbers of values are those of DXC 1.9.2602, shaderc 2026.3, glslang 16.6 and Slang
// 2026.12. Each table has the flags that are honoured, then those that make facts unknown, then the harmless
// ones.
#include "core/project/flag_tables.hpp"

#include <array>
#include <span>

#include "core/base/text.hpp"

namespace core {
namespace flag_tables {
namespace {

using enum FlagValues;
using Means = FlagMeaning;

struct Group {
  std::string_view names;
  FlagTraits traits;
};

constexpr Group honoured(std::string_view names, FlagValues values, Means meaning, FactKinds unknown = 0) {
  return {names, {values, meaning, unknown}};
}
constexpr Group hides(FactKinds unknown, std::string_view names, FlagValues values = none) {
  return {names, {.values = values, .unknown = unknown}};
}
constexpr Group harmless(std::string_view names, FlagValues values = none) { return {names, {values}}; }

constexpr std::array dxc{
    honoured("-Fo -Fh", joined_or_next, Means::output),
    honoured("-D", joined_or_next, Means::define),
    honoured("-I", joined_or_next, Means::include_path),
    honoured("-E", joined_or_next, Means::entry_point),
    honoured("-T", joined_or_next, Means::profile),
    honoured("-HV", joined_or_next, Means::hlsl_version),
    honoured("-spirv", none, Means::vulkan),
    honoured("-metal", none, Means::metal),
    honoured("-fspv-target-env=", joined, Means::environment),
    honoured("-Zpr", none, Means::row_major),
    honoured("-Zpc", none, Means::column_major),
    honoured("-enable-16bit-types", none, Means::native_16_bit),
    honoured("-fvk-use-dx-layout -fvk-use-gl-layout -fvk-use-scalar-layout", none, Means::vulkan_layout),
    honoured("-fvk-b-shift -fvk-t-shift -fvk-u-shift -fvk-s-shift", two, Means::shift),
    honoured("-auto-binding-space", one, Means::binding_space),
    honoured("-rootsig-define", one, Means::root_signature_macro),

    hides(fact::offsets,
          "-no-legacy-cbuf-layout -not_use_legacy_cbuf_load -fspv-use-legacy-buffer-matrix-order"),
    hides(fact::slots, "-fspv-flatten-resource-arrays"),
    hides(fact::slots, "-fvk-bind-register -vkbr", four),
    hides(fact::slots, "-binding-table-define", one),
    hides(fact::slots, "-import-binding-table", joined_or_next),
    hides(fact::automatic_slots,
          "-flegacy-resource-reservation -fvk-auto-shift-bindings -fspv-use-descriptor-heap"),
    hides(fact::automatic_slots,
          "-fvk-bind-globals -fvk-bind-resource-heap -fvk-bind-sampler-heap -fvk-bind-counter-heap", two),
    // Under strict floating point, what is multiplied by 0 is still read.
    hides(fact::dead,
          "-Od -O0 -Gis -fno-finite-math-only -preserve-intermediate-values -fnew-inlining-behavior"),
    hides(fact::unused, "-fcgl -fspv-preserve-bindings -fspv-preserve-interface"),
    hides(fact::unused, "-precise-output -opt-disable", one),
    hides(fact::use, "-opt-enable", one),
    hides(fact::use, "-opt-select", two),
    hides(fact::use, "-Oconfig=", joined),
    hides(fact::formats, "-fspv-use-unknown-image-format"),
    hides(fact::locations, "-fvk-stage-io-order=", joined),
    hides(fact::locations, "-pack-optimized -pack_optimized"),
    hides(fact::errors, "-Gec -flegacy-macro-expansion"),
    // These compile no source, or only preprocess or rewrite it.
    hides(fact::errors,
          "-P -Po -M -dumpbin -link -recompile -extractrootsignature -unchanged -skip-fn-body -skip-static "
          "-global-extern-by-default -keep-user-macro -line-directive -remove-unused-globals "
          "-remove-unused-functions"),
    hides(fact::errors, "-verify", joined),
    hides(fact::all, "-decl-global-cb -extract-entry-uniforms"),

    harmless(
        "-O1 -O2 -O3 -Odump -Gfa -Gfp -Ges -Vd -Zi -Zs -Zss -Zsb -H -Vi -MD -Cc -Ni -No -Lx -nologo -v "
        "-verbose -? -help --help --help-hidden --version --all-warnings -no-warnings -Qunused-arguments "
        "-Qembed_debug -Qkeep_reflect_in_dxil -Qpdb_in_private -Qsource_in_debug_module -Qstrip_debug "
        "-Qstrip_priv -Qstrip_reflect -Qstrip_reflect_from_dxil -Qstrip_rootsignature -ast-dump "
        "-ast-dump-implicit -print-after-all -print-before-all -skip-serialization -all-resources-bound "
        "-all_resources_bound -res-may-alias -res_may_alias "
        "-pack-prefix-stable -pack_prefix_stable -export-shaders-only -ignore-line-directives "
        "-ignore-opt-semdefs -disable-exception-handling -disable-lifetime-markers -enable-lifetime-markers "
        "-force-zero-store-lifetimes -disable-payload-qualifiers -enable-payload-qualifiers "
        "-fdiagnostics-color -fdiagnostics-show-option -fno-diagnostics-show-option -fdisable-loc-tracking "
        "-ftime-report -ftime-trace -ffinite-math-only -fassociative-math -fno-associative-math "
        "-fhonor-infinities -fno-honor-infinities -fhonor-nans -fno-honor-nans -fno-reciprocal-math "
        "-fsigned-zeros -funsafe-math-optimizations -fno-unsafe-math-optimizations "
        "-fspv-enable-maximal-reconvergence -fspv-fix-func-call-arguments -fspv-print-all "
        "-fspv-use-emulated-heap -fspv-reduce-load-size -fspv-reflect -fspv-use-vulkan-memory-model "
        "-fvk-invert-y "
        "-fvk-use-dx-position-w -fvk-support-nonzero-base-instance -fvk-support-nonzero-base-vertex"),
    harmless("-W -fconstexpr-backtrace-limit= -fconstexpr-depth= -fconstexpr-steps= -fdiagnostics-color= "
             "-fdiagnostics-format= -fdiagnostics-show-category= -ferror-limit= -flimited-precision= "
             "-ftime-trace= -ftime-trace-granularity= -fspv-debug= -fspv-entrypoint-name= -fspv-extension=",
             joined),
    harmless("-Fc -Fd -Fe -Fi -MF -Vn -denorm -force-rootsig-ver -force_rootsig_ver -getprivate -setprivate "
             "-setrootsignature -verifyrootsignature",
             joined_or_next),
    harmless("-Fre -Frs -Fsh -default-linkage -encoding -exports -external -external-fn -fspv-max-id "
             "-ignore-semdef -override-semdef -memdep-block-scan-limit -print-after -print-before "
             "-validator-version",
             one),
};

constexpr std::array glslc{
    honoured("-o", joined_or_next, Means::output),
    honoured("-D", joined, Means::define),
    honoured("-I", joined_or_next, Means::include_path),
    honoured("-x", joined_or_next, Means::language),
    honoured("-fentry-point=", joined, Means::entry_point),
    honoured("-fshader-stage=", joined, Means::stage),
    honoured("--target-env= --target-spv=", joined, Means::environment),
    honoured("-std=", joined, Means::glsl_version),
    honoured("-fhlsl-16bit-types", none, Means::native_16_bit),
    honoured("-fhlsl-offsets", none, Means::hlsl_offsets),
    honoured("-fauto-map-locations", none, Means::map_locations),
    honoured("-O", none, Means::optimise),
    honoured("-O0", none, Means::do_not_optimise),
    // Its passes are not those of -O, and may keep more.
    honoured("-Os", none, Means::optimise, fact::dead),

    hides(fact::slots,
          "-fcbuffer-binding-base -fimage-binding-base -fsampler-binding-base -fssbo-binding-base "
          "-ftexture-binding-base -fuav-binding-base -fubo-binding-base",
          stage_and_numbers),
    hides(fact::slots, "-fresource-set-binding", set_bindings),
    hides(fact::unused, "-fpreserve-bindings"),
    hides(fact::used | fact::automatic_slots, "-fauto-combined-image-sampler -fauto-sampled-textures"),
    hides(fact::errors, "-E -M -MM"),
    hides(fact::errors, "-flimit=", joined),
    hides(fact::errors, "-flimit-file", joined_or_next),

    harmless("-c -S -g -w -Werror -MD -h --help --version --show-limits -fauto-bind-uniforms -fhlsl-iomap "
             "-fhlsl_functionality1 -fhlsl-functionality1 -finvert-y -fnan-clamp"),
    harmless("-mfmt=", joined),
    harmless("-MF -MT", joined_or_next),
};

constexpr std::array glslang{
    honoured("-o", one, Means::output),
    honoured("-D", none, Means::hlsl_source),
    honoured("-D", joined, Means::define),
    honoured("--d --define-macro", one, Means::define),
    honoured("-U", joined, Means::undefine),
    honoured("--u --undef-macro", one, Means::undefine),
    honoured("-I", joined, Means::include_path),
    honoured("-P", joined, Means::preamble_text),
    honoured("--p --preamble-text", one, Means::preamble_text),
    honoured("-e --entry-point", one, Means::entry_point),
    honoured("--source-entrypoint --sep", one, Means::source_entry_point),
    honoured("-S", one, Means::stage),
    honoured("-V -V100 -H", none, Means::vulkan),
    honoured("-G -G100", none, Means::opengl_spirv),
    honoured("--target-env --client", one, Means::environment),
    honoured("--glsl-version", one, Means::glsl_version),
    honoured("--hlsl-enable-16bit-types", none, Means::native_16_bit),
    honoured("--hlsl-offsets", none, Means::hlsl_offsets),
    honoured("--auto-map-locations --aml", none, Means::map_locations),
    honoured("-r --relaxed-errors", none, Means::relaxed_errors),
    honoured("--relax-set-binding-limits", none, Means::relaxed_limits),
    honoured("-R", none, Means::relaxed_vulkan),
    honoured("-O -Os", none, Means::optimise, fact::dead),

    hides(fact::slots,
          "--shift-image-binding --shift-image-bindings --sib --shift-sampler-binding --shift-sampler-bindings "
          "--ssb --shift-ssbo-binding --shift-ssbo-bindings --sbb --shift-texture-binding "
          "--shift-texture-bindings --stb --shift-uav-binding --shift-uav-bindings --suavb --shift-ubo-binding "
          "--shift-ubo-bindings --sub --shift-cbuffer-binding --shift-cbuffer-bindings --scb "
          "--shift-combined-sampler-binding --shift-combined-sampler-bindings --scsb --shift-as-binding "
          "--shift-as-bindings --sab",
          stage_and_numbers),
    hides(fact::slots, "--resource-set-binding --resource-set-bindings --rsb", set_bindings),
    hides(fact::slots, "--flatten-uniform-array --flatten-uniform-arrays --fua"),
    hides(fact::automatic_slots, "--bindings-per-resource-type"),
    hides(fact::automatic_slots, "--set-atomic-counter-block --sacb", two),
    hides(fact::automatic_slots, "--set-default-uniform-block --sdub", three),
    hides(fact::offsets | fact::slots, "--set-block-backing --sbs", two),
    hides(fact::used, "--lto"),
    hides(fact::used | fact::automatic_slots, "--auto-sampled-textures"),
    hides(fact::formats, "--no-storage-format --nsf"),
    hides(fact::errors, "-E --no-link --hlsl-dx9-compatible"),

    harmless(
        "-C -Od -c -d -g -g0 -gV -gVS -h --help -i -l -m -q -s -t -v --version -w --suppress-warnings -x "
        "-fhlsl_functionality1 -dumpfullversion -dumpversion --absolute-path --auto-map-binding "
        "--auto-map-bindings --amb --discard-is-terminate --dump-builtin-symbols --enhanced-msgs "
        "--error-column --hlsl-dx-position-w --hlsl-iomap --hlsl-iomapper --hlsl-iomapping --invert-y --iy "
        "--keep-uncalled --ku --nan-clamp --quiet --reflect-all-block-variables "
        "--reflect-basic-array-suffix --reflect-intermediate-io --reflect-separate-buffers "
        "--reflect-strict-array-suffix --reflect-unwrap-io-blocks --spirv-dis --spirv-val --stdin "
        "--validate-io"),
    harmless("-u", joined),
    harmless("--depfile --uniform-base --variable-name --vn", one),
};

constexpr std::array slangc{
    honoured("-o", one, Means::output),
    honoured("-D", joined_or_next, Means::define),
    honoured("-I", joined_or_next, Means::include_path),
    honoured("-entry", one, Means::entry_point),
    honoured("-stage", one, Means::stage),
    honoured("-lang", one, Means::language),
    honoured("-profile", one, Means::profile),
    honoured("-target", one, Means::slang_target),
    honoured("-std", one, Means::slang_version),
    honoured("-matrix-layout-row-major", none, Means::row_major),
    honoured("-matrix-layout-column-major", none, Means::column_major),
    honoured("-fvk-use-dx-layout -fvk-use-gl-layout -fvk-use-scalar-layout -force-glsl-scalar-layout "
             "-fvk-use-c-layout",
             none, Means::vulkan_layout),
    honoured("-fvk-b-shift -fvk-t-shift -fvk-u-shift -fvk-s-shift", two, Means::shift),
    honoured("-X", joined, Means::downstream),
    honoured(
        "-ignore-capabilities -unscoped-enum -disable-non-essential-validations -enable-effect-annotations",
        none, Means::slang_switch),

    hides(fact::offsets, "-msvc-style-bitfield-packing -no-hlsl-pack-constant-buffer-elements"),
    hides(fact::slots, "-no-hlsl-binding"),
    hides(fact::automatic_slots, "-fvk-bind-globals -trace-coverage-binding", two),
    hides(fact::automatic_slots, "-bindless-space-index -trace-coverage-reserved-space", one),
    // They add a buffer of counters.
    hides(fact::automatic_slots | fact::unused,
          "-trace-coverage -trace-function-coverage -trace-branch-coverage"),
    hides(fact::unused,
          "-O0 -Onone -preserve-params -minimum-slang-optimization -disable-short-circuit "
          "-disable-specialization"),
    hides(fact::unused, "-conformance", one),
    hides(fact::offsets | fact::automatic_slots | fact::use, "-specialize", one),
    hides(fact::formats, "-default-image-format-unknown"),
    hides(fact::errors,
          "-E -output-preprocessor -no-codegen -skip-codegen -allow-glsl -incomplete-library "
          "-experimental-feature -enable-experimental-dynamic-dispatch"),
    harmless("-emit-spirv-via-glsl"),
    hides(fact::errors, "-spirv-core-grammar", one),
    hides(fact::errors | fact::automatic_slots, "-r", one),
    hides(fact::all, "-pass-through -load-core-module -load-repro -load-repro-directory -repro-file-system",
          one),

    harmless(
        "-O -O1 -O2 -O3 -Odefault -Ohigh -Omaximal -g -g0 -g1 -g2 -g3 -gnone -gminimal -gstandard -gmaximal "
        "-gdefault-format -gc7 -gpdb -gstabs -gcoff -gdwarf -h -help --help -v -version -emit-ir "
        "-restrictive-capability-check -disable-source-map -dump-warning-diagnostics "
        "-report-downstream-time -report-perf-benchmark -report-detailed-perf-benchmark "
        "-report-checkpoint-intermediates -report-dynamic-dispatch-sites -trace-coverage-boolean "
        "-skip-spirv-validation -disable-dynamic-dispatch -obfuscate -fvk-invert-y -fvk-use-dx-position-w "
        "-fvk-use-entrypoint-name -fspv-reflect -emit-spirv-directly -separate-debug-info "
        "-emit-cpu-via-cpp -emit-cpu-via-llvm -dump-ast -dump-intermediates -dump-ir -dump-ir-ids "
        "-output-includes -serial-ir -validate-ir -validate-ir-detailed -verbose-paths "
        "-verify-debug-serial-ir -dump-module -get-module-info -get-supported-module-versions "
        "-heterogeneous -no-mangle -validate-uniformity -enable-experimental-passes -embed-downstream-ir "
        "-enable-experimental-rich-diagnostics -enable-machine-readable-diagnostics "
        "-parameter-blocks-use-register-spaces -compile-core-module -doc -track-liveness -loop-inversion "
        "-zero-initialize -whole-program -dump-repro-on-error -dump-repro"),
    harmless("-W", joined),
    harmless("-capability -depfile -help-style -module-name -warnings-as-errors -warnings-disable "
             "-coverage-manifest-output "
             "-trace-coverage-counter-width -source-embed-style -source-embed-name -source-embed-language "
             "-reflection-json -fp-mode -floating-point-mode -denorm-mode-fp16 -denorm-mode-fp32 "
             "-denorm-mode-fp64 -line-directive-mode -spirv-resource-heap-stride -spirv-sampler-heap-stride "
             "-llvm-target-triple -llvm-cpu -llvm-features -dump-intermediate-prefix -dump-ir-before "
             "-dump-ir-after -file-system -diagnostic-color -archive-type -ir-compression -save-core-module "
             "-save-core-module-bin-source -save-glsl-module-bin-source -extract-repro -fxc-path -dxc-path "
             "-glslang-path -spirv-dis-path -spirv-opt-path -clang-path -visualstudio-path -vs-path -gcc-path "
             "-genericcpp-path -c-path -cpp-path -nvrtc-path -llvm-path -metal-path -tint-path",
             one),
    harmless("-default-downstream-compiler", two),
};

/// In the order of ShaderProgram.
constexpr std::array<std::span<const Group>, 4> all{dxc, glslc, glslang, slangc};

}  // namespace
}  // namespace flag_tables

std::optional<KnownFlag> find_flag(ShaderProgram program, std::string_view word) {
  // glslang takes its long options in any letter case.
  const std::string flag =
      program == ShaderProgram::glslang && word.starts_with("--") ? lowercase(word) : std::string{word};
  std::optional<KnownFlag> longest;
  for (const auto& [names, traits] : flag_tables::all.at(std::to_underlying(program))) {
    const bool joins = traits.values == FlagValues::joined || traits.values == FlagValues::joined_or_next;
    for (const auto each : names | std::views::split(' ')) {
      const std::string_view name{each};
      if (name == flag) return KnownFlag{name, traits};
      if (joins && flag.starts_with(name) && (!longest || name.size() > longest->name.size()))
        longest = {name, traits};
    }
  }
  return longest;
}

}  // namespace core
