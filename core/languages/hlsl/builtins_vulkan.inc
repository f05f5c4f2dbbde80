R"builtins(
// What DXC adds for SPIR-V.

template <typename T = float4> struct SubpassInput {
  T SubpassLoad();
};
template <typename T = float4> struct SubpassInputMS {
  T SubpassLoad(int sampleIndex);
};

// As the textures' shared methods, for a texture that has its own sampler.
template <typename T, typename Location, typename Gradient, typename Offset> struct __CombinedSampled {
  T Sample(Location location, Offset offset = 0, float minLevel = 0);
  T Sample(Location location, Offset offset, float minLevel, out uint status);
  T SampleBias(Location location, float bias, Offset offset = 0, float minLevel = 0);
  T SampleBias(Location location, float bias, Offset offset, float minLevel, out uint status);
  T SampleGrad(Location location, Gradient ddx, Gradient ddy, Offset offset = 0, float minLevel = 0);
  T SampleGrad(Location location, Gradient ddx, Gradient ddy, Offset offset, float minLevel, out uint status);
  T SampleLevel(Location location, float level, Offset offset = 0);
  T SampleLevel(Location location, float level, Offset offset, out uint status);
};
template <typename T, typename Location, typename Gradient, typename Offset> struct __CombinedCompared : __CombinedSampled<T, Location, Gradient, Offset> {
  float SampleCmp(Location location, float reference, Offset offset = 0, float minLevel = 0);
  float SampleCmp(Location location, float reference, Offset offset, float minLevel, out uint status);
  float SampleCmpBias(Location location, float reference, float bias, Offset offset = 0, float minLevel = 0);
  float SampleCmpBias(Location location, float reference, float bias, Offset offset, float minLevel, out uint status);
  float SampleCmpGrad(Location location, float reference, Gradient ddx, Gradient ddy, Offset offset = 0, float minLevel = 0);
  float SampleCmpGrad(Location location, float reference, Gradient ddx, Gradient ddy, Offset offset, float minLevel, out uint status);
  float SampleCmpLevel(Location location, float reference, float level, Offset offset = 0);
  float SampleCmpLevel(Location location, float reference, float level, Offset offset, out uint status);
  float SampleCmpLevelZero(Location location, float reference, Offset offset = 0);
  float SampleCmpLevelZero(Location location, float reference, Offset offset, out uint status);
  float CalculateLevelOfDetail(Gradient location);
  float CalculateLevelOfDetailUnclamped(Gradient location);
};
template <typename T, typename Location> struct __CombinedGathered : __CombinedCompared<T, Location, float2, int2> {
  vector<__component<T>, 4> Gather(Location location, int2 offset = 0);
  vector<__component<T>, 4> Gather(Location location, int2 offset, out uint status);
  vector<__component<T>, 4> GatherRed(Location location, int2 offset = 0);
  vector<__component<T>, 4> GatherRed(Location location, int2 offset, out uint status);
  vector<__component<T>, 4> GatherRed(Location location, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
  vector<__component<T>, 4> GatherRed(Location location, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
  vector<__component<T>, 4> GatherGreen(Location location, int2 offset = 0);
  vector<__component<T>, 4> GatherGreen(Location location, int2 offset, out uint status);
  vector<__component<T>, 4> GatherGreen(Location location, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
  vector<__component<T>, 4> GatherGreen(Location location, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
  vector<__component<T>, 4> GatherBlue(Location location, int2 offset = 0);
  vector<__component<T>, 4> GatherBlue(Location location, int2 offset, out uint status);
  vector<__component<T>, 4> GatherBlue(Location location, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
  vector<__component<T>, 4> GatherBlue(Location location, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
  vector<__component<T>, 4> GatherAlpha(Location location, int2 offset = 0);
  vector<__component<T>, 4> GatherAlpha(Location location, int2 offset, out uint status);
  vector<__component<T>, 4> GatherAlpha(Location location, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
  vector<__component<T>, 4> GatherAlpha(Location location, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
  vector<__component<T>, 4> GatherCmp(Location location, float reference, int2 offset = 0);
  vector<__component<T>, 4> GatherCmp(Location location, float reference, int2 offset, out uint status);
  vector<__component<T>, 4> GatherCmpRed(Location location, float reference, int2 offset = 0);
  vector<__component<T>, 4> GatherCmpRed(Location location, float reference, int2 offset, out uint status);
  vector<__component<T>, 4> GatherCmpRed(Location location, float reference, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
  vector<__component<T>, 4> GatherCmpRed(Location location, float reference, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
  vector<__component<T>, 4> GatherCmpGreen(Location location, float reference, int2 offset = 0);
  vector<__component<T>, 4> GatherCmpGreen(Location location, float reference, int2 offset, out uint status);
  vector<__component<T>, 4> GatherCmpGreen(Location location, float reference, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
  vector<__component<T>, 4> GatherCmpGreen(Location location, float reference, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
  vector<__component<T>, 4> GatherCmpBlue(Location location, float reference, int2 offset = 0);
  vector<__component<T>, 4> GatherCmpBlue(Location location, float reference, int2 offset, out uint status);
  vector<__component<T>, 4> GatherCmpBlue(Location location, float reference, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
  vector<__component<T>, 4> GatherCmpBlue(Location location, float reference, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
  vector<__component<T>, 4> GatherCmpAlpha(Location location, float reference, int2 offset = 0);
  vector<__component<T>, 4> GatherCmpAlpha(Location location, float reference, int2 offset, out uint status);
  vector<__component<T>, 4> GatherCmpAlpha(Location location, float reference, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
  vector<__component<T>, 4> GatherCmpAlpha(Location location, float reference, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
};
template <typename T, typename Location> struct __CombinedCube {
  T Sample(Location location, float minLevel = 0);
  T Sample(Location location, float minLevel, out uint status);
  T SampleBias(Location location, float bias, float minLevel = 0);
  T SampleBias(Location location, float bias, float minLevel, out uint status);
  T SampleGrad(Location location, float3 ddx, float3 ddy, float minLevel = 0);
  T SampleGrad(Location location, float3 ddx, float3 ddy, float minLevel, out uint status);
  T SampleLevel(Location location, float level);
  T SampleLevel(Location location, float level, out uint status);
  float SampleCmp(Location location, float reference, float minLevel = 0);
  float SampleCmp(Location location, float reference, float minLevel, out uint status);
  float SampleCmpBias(Location location, float reference, float bias, float minLevel = 0);
  float SampleCmpBias(Location location, float reference, float bias, float minLevel, out uint status);
  float SampleCmpGrad(Location location, float reference, float3 ddx, float3 ddy, float minLevel = 0);
  float SampleCmpGrad(Location location, float reference, float3 ddx, float3 ddy, float minLevel, out uint status);
  float SampleCmpLevel(Location location, float reference, float level);
  float SampleCmpLevel(Location location, float reference, float level, out uint status);
  float SampleCmpLevelZero(Location location, float reference);
  float SampleCmpLevelZero(Location location, float reference, out uint status);
  float CalculateLevelOfDetail(float3 location);
  float CalculateLevelOfDetailUnclamped(float3 location);
  vector<__component<T>, 4> Gather(Location location);
  vector<__component<T>, 4> Gather(Location location, out uint status);
  vector<__component<T>, 4> GatherRed(Location location);
  vector<__component<T>, 4> GatherRed(Location location, out uint status);
  vector<__component<T>, 4> GatherGreen(Location location);
  vector<__component<T>, 4> GatherGreen(Location location, out uint status);
  vector<__component<T>, 4> GatherBlue(Location location);
  vector<__component<T>, 4> GatherBlue(Location location, out uint status);
  vector<__component<T>, 4> GatherAlpha(Location location);
  vector<__component<T>, 4> GatherAlpha(Location location, out uint status);
  vector<__component<T>, 4> GatherCmp(Location location, float reference);
  vector<__component<T>, 4> GatherCmp(Location location, float reference, out uint status);
  vector<__component<T>, 4> GatherCmpRed(Location location, float reference);
  vector<__component<T>, 4> GatherCmpRed(Location location, float reference, out uint status);
  vector<__component<T>, 4> GatherCmpGreen(Location location, float reference);
  vector<__component<T>, 4> GatherCmpGreen(Location location, float reference, out uint status);
  vector<__component<T>, 4> GatherCmpBlue(Location location, float reference);
  vector<__component<T>, 4> GatherCmpBlue(Location location, float reference, out uint status);
  vector<__component<T>, 4> GatherCmpAlpha(Location location, float reference);
  vector<__component<T>, 4> GatherCmpAlpha(Location location, float reference, out uint status);
};

namespace vk {
static const uint CrossDeviceScope = 0;
static const uint DeviceScope = 1;
static const uint WorkgroupScope = 2;
static const uint SubgroupScope = 3;
static const uint InvocationScope = 4;
static const uint QueueFamilyScope = 5;
uint64_t ReadClock(uint scope);

template <typename T = uint> T RawBufferLoad(uint64_t address, uint alignment = 4);
template <typename T> void RawBufferStore(uint64_t address, T value, uint alignment = 4);
template <typename T, uint Alignment = 0> struct BufferPointer {
  T Get();
};
template <typename To, uint Alignment = 0> BufferPointer<To, Alignment> static_pointer_cast(__any pointer);
template <typename To, uint Alignment = 0> BufferPointer<To, Alignment> reinterpret_pointer_cast(__any pointer);

void ext_execution_mode(uint mode, ...);
void ext_execution_mode_id(uint mode, ...);
template <typename T, T Value> struct integral_constant {};
template <typename T> struct Literal {};
template <typename T> struct ext_result_id {};
template <uint Id> struct ext_type {};
// Both take any number of further arguments.
template <uint Opcode, uint Size, uint Alignment> struct SpirvType {};
template <uint Opcode> struct SpirvOpaqueType {};

template <typename T = float4> struct SampledTexture1D : __CombinedCompared<T, float, float, int> {
  T operator[](uint position);
  __Slices<T, uint> mips;
  T Load(int2 positionAndLevel, int offset = 0);
  T Load(int2 positionAndLevel, int offset, out uint status);
  template <typename Size : __numeric> void GetDimensions(out Size width);
  template <typename Size : __numeric> void GetDimensions(uint level, out Size width, out Size levels);
};
template <typename T = float4> struct SampledTexture1DArray : __CombinedCompared<T, float2, float, int> {
  T operator[](uint2 position);
  __Slices<T, uint2> mips;
  T Load(int3 positionAndLevel, int offset = 0);
  T Load(int3 positionAndLevel, int offset, out uint status);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size layers);
  template <typename Size : __numeric> void GetDimensions(uint level, out Size width, out Size layers, out Size levels);
};
template <typename T = float4> struct SampledTexture2D : __CombinedGathered<T, float2> {
  T operator[](uint2 position);
  __Slices<T, uint2> mips;
  T Load(int3 positionAndLevel, int2 offset = 0);
  T Load(int3 positionAndLevel, int2 offset, out uint status);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height);
  template <typename Size : __numeric> void GetDimensions(uint level, out Size width, out Size height, out Size levels);
};
template <typename T = float4> struct SampledTexture2DArray : __CombinedGathered<T, float3> {
  T operator[](uint3 position);
  __Slices<T, uint3> mips;
  T Load(int4 positionAndLevel, int2 offset = 0);
  T Load(int4 positionAndLevel, int2 offset, out uint status);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height, out Size layers);
  template <typename Size : __numeric> void GetDimensions(uint level, out Size width, out Size height, out Size layers, out Size levels);
};
template <typename T = float4> struct SampledTexture3D : __CombinedSampled<T, float3, float3, int3> {
  T operator[](uint3 position);
  __Slices<T, uint3> mips;
  T Load(int4 positionAndLevel, int3 offset = 0);
  T Load(int4 positionAndLevel, int3 offset, out uint status);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height, out Size depth);
  template <typename Size : __numeric> void GetDimensions(uint level, out Size width, out Size height, out Size depth, out Size levels);
  float CalculateLevelOfDetail(float3 location);
  float CalculateLevelOfDetailUnclamped(float3 location);
};
template <typename T = float4> struct SampledTextureCUBE : __CombinedCube<T, float3> {
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height);
  template <typename Size : __numeric> void GetDimensions(uint level, out Size width, out Size height, out Size levels);
};
template <typename T = float4> struct SampledTextureCUBEArray : __CombinedCube<T, float4> {
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height, out Size cubes);
  template <typename Size : __numeric> void GetDimensions(uint level, out Size width, out Size height, out Size cubes, out Size levels);
};
template <typename T = float4, int Samples = 0> struct SampledTexture2DMS {
  T operator[](uint2 position);
  __Slices<T, uint2> sample;
  T Load(int2 position, int sampleIndex, int2 offset = 0);
  T Load(int2 position, int sampleIndex, int2 offset, out uint status);
  float2 GetSamplePosition(int sampleIndex);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height, out Size samples);
};
template <typename T = float4, int Samples = 0> struct SampledTexture2DMSArray {
  T operator[](uint3 position);
  __Slices<T, uint3> sample;
  T Load(int3 position, int sampleIndex, int2 offset = 0);
  T Load(int3 position, int sampleIndex, int2 offset, out uint status);
  float2 GetSamplePosition(int sampleIndex);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height, out Size layers, out Size samples);
};
}
)builtins"
