R"builtins(
// HLSL's buffers, textures and samplers, and the objects that stages pass to each other.

struct SamplerState {};
struct SamplerComparisonState {};
typedef SamplerState sampler;

struct __DescriptorHeap { __any operator[](uint index); };
__DescriptorHeap ResourceDescriptorHeap;
__DescriptorHeap SamplerDescriptorHeap;

// Buffers
template <typename T> struct ConstantBuffer : T {};
template <typename T> struct TextureBuffer : T {};
template <typename T> struct __Elements {
  T operator[](uint index);
  T Load(int index);
  T Load(int index, out uint status);
};
template <typename T> struct __Texels : __Elements<T> {
  void GetDimensions(out uint count);
};
template <typename T = float4> struct Buffer : __Texels<T> {};
template <typename T = float4> struct RWBuffer : __Texels<T> {};
template <typename T = float4> struct RasterizerOrderedBuffer : __Texels<T> {};
template <typename T> struct StructuredBuffer : __Elements<T> {
  void GetDimensions(out uint count, out uint stride);
};
template <typename T> struct __CountedBuffer : __Elements<T> {
  void GetDimensions(out uint count, out uint stride);
  uint IncrementCounter();
  uint DecrementCounter();
};
template <typename T> struct RWStructuredBuffer : __CountedBuffer<T> {};
template <typename T> struct RasterizerOrderedStructuredBuffer : __CountedBuffer<T> {};
template <typename T> struct AppendStructuredBuffer {
  void Append(T value);
  void GetDimensions(out uint count, out uint stride);
};
template <typename T> struct ConsumeStructuredBuffer {
  T Consume();
  void GetDimensions(out uint count, out uint stride);
};
struct __Bytes {
  uint Load(uint offset);
  uint Load(uint offset, out uint status);
  template <typename T> T Load(uint offset);
  template <typename T> T Load(uint offset, out uint status);
  uint2 Load2(uint offset);
  uint2 Load2(uint offset, out uint status);
  uint3 Load3(uint offset);
  uint3 Load3(uint offset, out uint status);
  uint4 Load4(uint offset);
  uint4 Load4(uint offset, out uint status);
  void GetDimensions(out uint bytes);
};
struct __WritableBytes : __Bytes {
  template <typename T> void Store(uint offset, T value);
  void Store2(uint offset, uint2 value);
  void Store3(uint offset, uint3 value);
  void Store4(uint offset, uint4 value);
  void InterlockedAdd(uint offset, uint value);
  void InterlockedAdd(uint offset, uint value, out uint original);
  void InterlockedMin(uint offset, uint value);
  void InterlockedMin(uint offset, uint value, out uint original);
  void InterlockedMax(uint offset, uint value);
  void InterlockedMax(uint offset, uint value, out uint original);
  void InterlockedAnd(uint offset, uint value);
  void InterlockedAnd(uint offset, uint value, out uint original);
  void InterlockedOr(uint offset, uint value);
  void InterlockedOr(uint offset, uint value, out uint original);
  void InterlockedXor(uint offset, uint value);
  void InterlockedXor(uint offset, uint value, out uint original);
  void InterlockedExchange(uint offset, uint value, out uint original);
  void InterlockedCompareStore(uint offset, uint expected, uint value);
  void InterlockedCompareExchange(uint offset, uint expected, uint value, out uint original);
  void InterlockedAdd64(uint offset, uint64_t value);
  void InterlockedAdd64(uint offset, uint64_t value, out uint64_t original);
  void InterlockedMin64(uint offset, uint64_t value);
  void InterlockedMin64(uint offset, uint64_t value, out uint64_t original);
  void InterlockedMax64(uint offset, uint64_t value);
  void InterlockedMax64(uint offset, uint64_t value, out uint64_t original);
  void InterlockedAnd64(uint offset, uint64_t value);
  void InterlockedAnd64(uint offset, uint64_t value, out uint64_t original);
  void InterlockedOr64(uint offset, uint64_t value);
  void InterlockedOr64(uint offset, uint64_t value, out uint64_t original);
  void InterlockedXor64(uint offset, uint64_t value);
  void InterlockedXor64(uint offset, uint64_t value, out uint64_t original);
  void InterlockedExchange64(uint offset, uint64_t value, out uint64_t original);
  void InterlockedCompareStore64(uint offset, uint64_t expected, uint64_t value);
  void InterlockedCompareExchange64(uint offset, uint64_t expected, uint64_t value, out uint64_t original);
  void InterlockedExchangeFloat(uint offset, float value, out float original);
  void InterlockedCompareStoreFloatBitwise(uint offset, float expected, float value);
  void InterlockedCompareExchangeFloatBitwise(uint offset, float expected, float value, out float original);
};
struct ByteAddressBuffer : __Bytes {};
struct RWByteAddressBuffer : __WritableBytes {};
struct RasterizerOrderedByteAddressBuffer : __WritableBytes {};

// What textures share. A Location includes an array's layer, and a Gradient and an Offset do not.
template <typename T, typename Position> struct __Slice { T operator[](Position position); };
template <typename T, typename Position> struct __Slices { __Slice<T, Position> operator[](uint levelOrSample); };
template <typename T, typename Location, typename Gradient, typename Offset> struct __Sampled {
  T Sample(SamplerState s, Location location, Offset offset = 0, float minLevel = 0);
  T Sample(SamplerState s, Location location, Offset offset, float minLevel, out uint status);
  T SampleBias(SamplerState s, Location location, float bias, Offset offset = 0, float minLevel = 0);
  T SampleBias(SamplerState s, Location location, float bias, Offset offset, float minLevel, out uint status);
  T SampleGrad(SamplerState s, Location location, Gradient ddx, Gradient ddy, Offset offset = 0, float minLevel = 0);
  T SampleGrad(SamplerState s, Location location, Gradient ddx, Gradient ddy, Offset offset, float minLevel, out uint status);
  T SampleLevel(SamplerState s, Location location, float level, Offset offset = 0);
  T SampleLevel(SamplerState s, Location location, float level, Offset offset, out uint status);
};
template <typename T, typename Location, typename Gradient, typename Offset> struct __Compared : __Sampled<T, Location, Gradient, Offset> {
  float SampleCmp(SamplerComparisonState s, Location location, float reference, Offset offset = 0, float minLevel = 0);
  float SampleCmp(SamplerComparisonState s, Location location, float reference, Offset offset, float minLevel, out uint status);
  float SampleCmpBias(SamplerComparisonState s, Location location, float reference, float bias, Offset offset = 0, float minLevel = 0);
  float SampleCmpBias(SamplerComparisonState s, Location location, float reference, float bias, Offset offset, float minLevel, out uint status);
  float SampleCmpGrad(SamplerComparisonState s, Location location, float reference, Gradient ddx, Gradient ddy, Offset offset = 0, float minLevel = 0);
  float SampleCmpGrad(SamplerComparisonState s, Location location, float reference, Gradient ddx, Gradient ddy, Offset offset, float minLevel, out uint status);
  float SampleCmpLevel(SamplerComparisonState s, Location location, float reference, float level, Offset offset = 0);
  float SampleCmpLevel(SamplerComparisonState s, Location location, float reference, float level, Offset offset, out uint status);
  float SampleCmpLevelZero(SamplerComparisonState s, Location location, float reference, Offset offset = 0);
  float SampleCmpLevelZero(SamplerComparisonState s, Location location, float reference, Offset offset, out uint status);
  float CalculateLevelOfDetail(SamplerState s, Gradient location);
  float CalculateLevelOfDetail(SamplerComparisonState s, Gradient location);
  float CalculateLevelOfDetailUnclamped(SamplerState s, Gradient location);
  float CalculateLevelOfDetailUnclamped(SamplerComparisonState s, Gradient location);
};
template <typename T, typename Location> struct __Gathered : __Compared<T, Location, float2, int2> {
  vector<__component<T>, 4> Gather(SamplerState s, Location location, int2 offset = 0);
  vector<__component<T>, 4> Gather(SamplerState s, Location location, int2 offset, out uint status);
  vector<__component<T>, 4> GatherRed(SamplerState s, Location location, int2 offset = 0);
  vector<__component<T>, 4> GatherRed(SamplerState s, Location location, int2 offset, out uint status);
  vector<__component<T>, 4> GatherRed(SamplerState s, Location location, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
  vector<__component<T>, 4> GatherRed(SamplerState s, Location location, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
  vector<__component<T>, 4> GatherGreen(SamplerState s, Location location, int2 offset = 0);
  vector<__component<T>, 4> GatherGreen(SamplerState s, Location location, int2 offset, out uint status);
  vector<__component<T>, 4> GatherGreen(SamplerState s, Location location, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
  vector<__component<T>, 4> GatherGreen(SamplerState s, Location location, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
  vector<__component<T>, 4> GatherBlue(SamplerState s, Location location, int2 offset = 0);
  vector<__component<T>, 4> GatherBlue(SamplerState s, Location location, int2 offset, out uint status);
  vector<__component<T>, 4> GatherBlue(SamplerState s, Location location, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
  vector<__component<T>, 4> GatherBlue(SamplerState s, Location location, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
  vector<__component<T>, 4> GatherAlpha(SamplerState s, Location location, int2 offset = 0);
  vector<__component<T>, 4> GatherAlpha(SamplerState s, Location location, int2 offset, out uint status);
  vector<__component<T>, 4> GatherAlpha(SamplerState s, Location location, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
  vector<__component<T>, 4> GatherAlpha(SamplerState s, Location location, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
  vector<__component<T>, 4> GatherCmp(SamplerComparisonState s, Location location, float reference, int2 offset = 0);
  vector<__component<T>, 4> GatherCmp(SamplerComparisonState s, Location location, float reference, int2 offset, out uint status);
  vector<__component<T>, 4> GatherCmpRed(SamplerComparisonState s, Location location, float reference, int2 offset = 0);
  vector<__component<T>, 4> GatherCmpRed(SamplerComparisonState s, Location location, float reference, int2 offset, out uint status);
  vector<__component<T>, 4> GatherCmpRed(SamplerComparisonState s, Location location, float reference, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
  vector<__component<T>, 4> GatherCmpRed(SamplerComparisonState s, Location location, float reference, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
  vector<__component<T>, 4> GatherCmpGreen(SamplerComparisonState s, Location location, float reference, int2 offset = 0);
  vector<__component<T>, 4> GatherCmpGreen(SamplerComparisonState s, Location location, float reference, int2 offset, out uint status);
  vector<__component<T>, 4> GatherCmpGreen(SamplerComparisonState s, Location location, float reference, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
  vector<__component<T>, 4> GatherCmpGreen(SamplerComparisonState s, Location location, float reference, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
  vector<__component<T>, 4> GatherCmpBlue(SamplerComparisonState s, Location location, float reference, int2 offset = 0);
  vector<__component<T>, 4> GatherCmpBlue(SamplerComparisonState s, Location location, float reference, int2 offset, out uint status);
  vector<__component<T>, 4> GatherCmpBlue(SamplerComparisonState s, Location location, float reference, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
  vector<__component<T>, 4> GatherCmpBlue(SamplerComparisonState s, Location location, float reference, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
  vector<__component<T>, 4> GatherCmpAlpha(SamplerComparisonState s, Location location, float reference, int2 offset = 0);
  vector<__component<T>, 4> GatherCmpAlpha(SamplerComparisonState s, Location location, float reference, int2 offset, out uint status);
  vector<__component<T>, 4> GatherCmpAlpha(SamplerComparisonState s, Location location, float reference, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
  vector<__component<T>, 4> GatherCmpAlpha(SamplerComparisonState s, Location location, float reference, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
  vector<__component<T>, 4> GatherRaw(SamplerState s, Location location, int2 offset = 0);
  vector<__component<T>, 4> GatherRaw(SamplerState s, Location location, int2 offset, out uint status);
};
template <typename T, typename Location> struct __Cube {
  T Sample(SamplerState s, Location location, float minLevel = 0);
  T Sample(SamplerState s, Location location, float minLevel, out uint status);
  T SampleBias(SamplerState s, Location location, float bias, float minLevel = 0);
  T SampleBias(SamplerState s, Location location, float bias, float minLevel, out uint status);
  T SampleGrad(SamplerState s, Location location, float3 ddx, float3 ddy, float minLevel = 0);
  T SampleGrad(SamplerState s, Location location, float3 ddx, float3 ddy, float minLevel, out uint status);
  T SampleLevel(SamplerState s, Location location, float level);
  T SampleLevel(SamplerState s, Location location, float level, out uint status);
  float SampleCmp(SamplerComparisonState s, Location location, float reference, float minLevel = 0);
  float SampleCmp(SamplerComparisonState s, Location location, float reference, float minLevel, out uint status);
  float SampleCmpBias(SamplerComparisonState s, Location location, float reference, float bias, float minLevel = 0);
  float SampleCmpBias(SamplerComparisonState s, Location location, float reference, float bias, float minLevel, out uint status);
  float SampleCmpGrad(SamplerComparisonState s, Location location, float reference, float3 ddx, float3 ddy, float minLevel = 0);
  float SampleCmpGrad(SamplerComparisonState s, Location location, float reference, float3 ddx, float3 ddy, float minLevel, out uint status);
  float SampleCmpLevel(SamplerComparisonState s, Location location, float reference, float level);
  float SampleCmpLevel(SamplerComparisonState s, Location location, float reference, float level, out uint status);
  float SampleCmpLevelZero(SamplerComparisonState s, Location location, float reference);
  float SampleCmpLevelZero(SamplerComparisonState s, Location location, float reference, out uint status);
  float CalculateLevelOfDetail(SamplerState s, float3 location);
  float CalculateLevelOfDetail(SamplerComparisonState s, float3 location);
  float CalculateLevelOfDetailUnclamped(SamplerState s, float3 location);
  float CalculateLevelOfDetailUnclamped(SamplerComparisonState s, float3 location);
  vector<__component<T>, 4> Gather(SamplerState s, Location location);
  vector<__component<T>, 4> Gather(SamplerState s, Location location, out uint status);
  vector<__component<T>, 4> GatherRed(SamplerState s, Location location);
  vector<__component<T>, 4> GatherRed(SamplerState s, Location location, out uint status);
  vector<__component<T>, 4> GatherGreen(SamplerState s, Location location);
  vector<__component<T>, 4> GatherGreen(SamplerState s, Location location, out uint status);
  vector<__component<T>, 4> GatherBlue(SamplerState s, Location location);
  vector<__component<T>, 4> GatherBlue(SamplerState s, Location location, out uint status);
  vector<__component<T>, 4> GatherAlpha(SamplerState s, Location location);
  vector<__component<T>, 4> GatherAlpha(SamplerState s, Location location, out uint status);
  vector<__component<T>, 4> GatherCmp(SamplerComparisonState s, Location location, float reference);
  vector<__component<T>, 4> GatherCmp(SamplerComparisonState s, Location location, float reference, out uint status);
  vector<__component<T>, 4> GatherCmpRed(SamplerComparisonState s, Location location, float reference);
  vector<__component<T>, 4> GatherCmpRed(SamplerComparisonState s, Location location, float reference, out uint status);
  vector<__component<T>, 4> GatherCmpGreen(SamplerComparisonState s, Location location, float reference);
  vector<__component<T>, 4> GatherCmpGreen(SamplerComparisonState s, Location location, float reference, out uint status);
  vector<__component<T>, 4> GatherCmpBlue(SamplerComparisonState s, Location location, float reference);
  vector<__component<T>, 4> GatherCmpBlue(SamplerComparisonState s, Location location, float reference, out uint status);
  vector<__component<T>, 4> GatherCmpAlpha(SamplerComparisonState s, Location location, float reference);
  vector<__component<T>, 4> GatherCmpAlpha(SamplerComparisonState s, Location location, float reference, out uint status);
};

// Textures
template <typename T = float4> struct Texture1D : __Compared<T, float, float, int> {
  T operator[](uint position);
  __Slices<T, uint> mips;
  T Load(int2 positionAndLevel, int offset = 0);
  T Load(int2 positionAndLevel, int offset, out uint status);
  template <typename Size : __numeric> void GetDimensions(out Size width);
  template <typename Size : __numeric> void GetDimensions(uint level, out Size width, out Size levels);
};
template <typename T = float4> struct Texture1DArray : __Compared<T, float2, float, int> {
  T operator[](uint2 position);
  __Slices<T, uint2> mips;
  T Load(int3 positionAndLevel, int offset = 0);
  T Load(int3 positionAndLevel, int offset, out uint status);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size layers);
  template <typename Size : __numeric> void GetDimensions(uint level, out Size width, out Size layers, out Size levels);
};
template <typename T = float4> struct Texture2D : __Gathered<T, float2> {
  T operator[](uint2 position);
  __Slices<T, uint2> mips;
  T Load(int3 positionAndLevel, int2 offset = 0);
  T Load(int3 positionAndLevel, int2 offset, out uint status);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height);
  template <typename Size : __numeric> void GetDimensions(uint level, out Size width, out Size height, out Size levels);
};
template <typename T = float4> struct Texture2DArray : __Gathered<T, float3> {
  T operator[](uint3 position);
  __Slices<T, uint3> mips;
  T Load(int4 positionAndLevel, int2 offset = 0);
  T Load(int4 positionAndLevel, int2 offset, out uint status);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height, out Size layers);
  template <typename Size : __numeric> void GetDimensions(uint level, out Size width, out Size height, out Size layers, out Size levels);
};
template <typename T = float4> struct Texture3D : __Sampled<T, float3, float3, int3> {
  T operator[](uint3 position);
  __Slices<T, uint3> mips;
  T Load(int4 positionAndLevel, int3 offset = 0);
  T Load(int4 positionAndLevel, int3 offset, out uint status);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height, out Size depth);
  template <typename Size : __numeric> void GetDimensions(uint level, out Size width, out Size height, out Size depth, out Size levels);
  float CalculateLevelOfDetail(SamplerState s, float3 location);
  float CalculateLevelOfDetailUnclamped(SamplerState s, float3 location);
};
template <typename T = float4> struct TextureCube : __Cube<T, float3> {
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height);
  template <typename Size : __numeric> void GetDimensions(uint level, out Size width, out Size height, out Size levels);
};
template <typename T = float4> struct TextureCubeArray : __Cube<T, float4> {
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height, out Size cubes);
  template <typename Size : __numeric> void GetDimensions(uint level, out Size width, out Size height, out Size cubes, out Size levels);
};
template <typename T = float4, int Samples = 0> struct Texture2DMS {
  T operator[](uint2 position);
  __Slices<T, uint2> sample;
  T Load(int2 position, int sampleIndex, int2 offset = 0);
  T Load(int2 position, int sampleIndex, int2 offset, out uint status);
  float2 GetSamplePosition(int sampleIndex);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height, out Size samples);
};
template <typename T = float4, int Samples = 0> struct Texture2DMSArray {
  T operator[](uint3 position);
  __Slices<T, uint3> sample;
  T Load(int3 position, int sampleIndex, int2 offset = 0);
  T Load(int3 position, int sampleIndex, int2 offset, out uint status);
  float2 GetSamplePosition(int sampleIndex);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height, out Size layers, out Size samples);
};

// Textures that a shader writes
template <typename T> struct __Image1D {
  T operator[](uint position);
  T Load(int position);
  T Load(int position, out uint status);
  template <typename Size : __numeric> void GetDimensions(out Size width);
};
template <typename T = float4> struct RWTexture1D : __Image1D<T> {};
template <typename T = float4> struct RasterizerOrderedTexture1D : __Image1D<T> {};
template <typename T> struct __Image1DArray {
  T operator[](uint2 position);
  T Load(int2 position);
  T Load(int2 position, out uint status);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size layers);
};
template <typename T = float4> struct RWTexture1DArray : __Image1DArray<T> {};
template <typename T = float4> struct RasterizerOrderedTexture1DArray : __Image1DArray<T> {};
template <typename T> struct __Image2D {
  T operator[](uint2 position);
  T Load(int2 position);
  T Load(int2 position, out uint status);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height);
};
template <typename T = float4> struct RWTexture2D : __Image2D<T> {};
template <typename T = float4> struct RasterizerOrderedTexture2D : __Image2D<T> {};
template <typename T> struct __Image2DArray {
  T operator[](uint3 position);
  T Load(int3 position);
  T Load(int3 position, out uint status);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height, out Size layers);
};
template <typename T = float4> struct RWTexture2DArray : __Image2DArray<T> {};
template <typename T = float4> struct RasterizerOrderedTexture2DArray : __Image2DArray<T> {};
template <typename T> struct __Image3D {
  T operator[](uint3 position);
  T Load(int3 position);
  T Load(int3 position, out uint status);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height, out Size depth);
};
template <typename T = float4> struct RWTexture3D : __Image3D<T> {};
template <typename T = float4> struct RasterizerOrderedTexture3D : __Image3D<T> {};
template <typename T = float4, int Samples = 0> struct RWTexture2DMS {
  T operator[](uint2 position);
  __Slices<T, uint2> sample;
  T Load(int2 position, int sampleIndex);
  T Load(int2 position, int sampleIndex, out uint status);
  float2 GetSamplePosition(int sampleIndex);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height, out Size samples);
};
template <typename T = float4, int Samples = 0> struct RWTexture2DMSArray {
  T operator[](uint3 position);
  __Slices<T, uint3> sample;
  T Load(int3 position, int sampleIndex);
  T Load(int3 position, int sampleIndex, out uint status);
  float2 GetSamplePosition(int sampleIndex);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height, out Size layers, out Size samples);
};

// Sampler feedback
static const uint SAMPLER_FEEDBACK_MIN_MIP = 0;
static const uint SAMPLER_FEEDBACK_MIP_REGION_USED = 1;
template <uint Kind> struct FeedbackTexture2D {
  template <typename T> void WriteSamplerFeedback(Texture2D<T> sampled, SamplerState s, float2 location, float minLevel = 0);
  template <typename T> void WriteSamplerFeedbackBias(Texture2D<T> sampled, SamplerState s, float2 location, float bias, float minLevel = 0);
  template <typename T> void WriteSamplerFeedbackGrad(Texture2D<T> sampled, SamplerState s, float2 location, float2 ddx, float2 ddy, float minLevel = 0);
  template <typename T> void WriteSamplerFeedbackLevel(Texture2D<T> sampled, SamplerState s, float2 location, float level);
};
template <uint Kind> struct FeedbackTexture2DArray {
  template <typename T> void WriteSamplerFeedback(Texture2DArray<T> sampled, SamplerState s, float3 location, float minLevel = 0);
  template <typename T> void WriteSamplerFeedbackBias(Texture2DArray<T> sampled, SamplerState s, float3 location, float bias, float minLevel = 0);
  template <typename T> void WriteSamplerFeedbackGrad(Texture2DArray<T> sampled, SamplerState s, float3 location, float2 ddx, float2 ddy, float minLevel = 0);
  template <typename T> void WriteSamplerFeedbackLevel(Texture2DArray<T> sampled, SamplerState s, float3 location, float level);
};

// Between stages
template <typename T> struct __Stream {
  void Append(T vertex);
  void RestartStrip();
};
template <typename T> struct PointStream : __Stream<T> {};
template <typename T> struct LineStream : __Stream<T> {};
template <typename T> struct TriangleStream : __Stream<T> {};
template <typename T, int Count> struct InputPatch {
  T operator[](uint index);
  const int Length;
};
template <typename T, int Count> struct OutputPatch {
  T operator[](uint index);
  const int Length;
};
)builtins"
