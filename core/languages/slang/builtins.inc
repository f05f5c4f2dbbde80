R"builtins(
// What Slang has beyond HLSL, whose files are read first. It is the part of Slang's core module in common use:
// Slang's reflection does not give that module.

typedef int64_t intptr_t;
typedef uint64_t uintptr_t;
typedef uint64_t size_t;
struct String {};
struct NativeString {};

// Interfaces
interface IComparable {}
interface IRangedValue {}
interface IArithmetic {}
interface ILogical {}
interface IInteger {}
interface IFloat {}
interface IDefaultInitializable {}
interface IDifferentiable {}
interface IDifferentiablePtrType {}
interface IOpaqueDescriptor {}
interface ITexelElement {}
interface IBufferDataLayout {}
interface IAtomicable {}
interface IArithmeticAtomicable {}
interface IBitAtomicable {}
interface __BuiltinType {}
interface __BuiltinArithmeticType {}
interface __BuiltinSignedArithmeticType {}
interface __BuiltinIntegerType {}
interface __BuiltinLogicalType {}
interface __BuiltinRealType {}
interface __BuiltinFloatingPointType {}
template <typename T> interface IArray { int getCount(); T operator[](int index); }
template <typename T> interface IRWArray { int getCount(); T operator[](int index); }
template <typename Result> interface IFunc {}
template <typename Result> interface IMutatingFunc {}
template <typename Result> interface IDifferentiableFunc {}

// Containers
struct DefaultDataLayout {};
struct Std140DataLayout {};
struct Std430DataLayout {};
struct ScalarDataLayout {};
struct CDataLayout {};
template <typename T> struct ParameterBlock : T {};
template <typename T> struct DescriptorHandle : T {};
template <typename T> struct Ptr : T { T operator[](int index); };
template <typename T> struct ImmutablePtr : T { T operator[](int index); };
template <typename T> struct ConstBufferPointer {
  T get();
  T operator[](int index);
  bool isValid();
  uint64_t toUInt();
  static ConstBufferPointer<T> fromUInt(uint64_t address);
};
template <typename T> struct Optional { bool hasValue; T value; };
template <typename T, bool HasValue> struct Conditional { Optional<T> get(); void set(T value); };
template <typename T, int Count> struct Array { T operator[](int index); int getCount(); };
template <typename T0 = __any, typename T1 = __any, typename T2 = __any, typename T3 = __any> struct Tuple { T0 _0; T1 _1; T2 _2; T3 _3; };
__any makeTuple(...);
static const __any none;
template <typename T, int Count> struct OutputVertices { T operator[](uint index); };
template <typename T, int Count> struct OutputIndices { T operator[](uint index); };
template <typename T, int Count> struct OutputPrimitives { T operator[](uint index); };

// Atomics
enum MemoryOrder { Relaxed, Acquire, Release, AcquireRelease, SeqCst };
template <typename T> struct Atomic {
  T load(...);
  void store(T value, ...);
  T compareExchange(T expected, T value, ...);
  T exchange(T value, ...);
  T add(T value, ...);
  T sub(T value, ...);
  T min(T value, ...);
  T max(T value, ...);
  T and(T value, ...);
  T or(T value, ...);
  T xor(T value, ...);
  T increment(...);
  T decrement(...);
};
extension RWByteAddressBuffer {
  void InterlockedAddF32(uint offset, float value);
  void InterlockedAddF32(uint offset, float value, out float original);
  void InterlockedAddF16(uint offset, half value, out half original);
  void InterlockedAddI64(uint offset, int64_t value);
  void InterlockedAddI64(uint offset, int64_t value, out int64_t original);
  uint64_t InterlockedMinU64(uint offset, uint64_t value);
  uint64_t InterlockedMaxU64(uint offset, uint64_t value);
  uint64_t InterlockedAndU64(uint offset, uint64_t value);
  uint64_t InterlockedOrU64(uint offset, uint64_t value);
  uint64_t InterlockedXorU64(uint offset, uint64_t value);
  uint64_t InterlockedExchangeU64(uint offset, uint64_t value);
  void InterlockedCompareExchangeU64(uint offset, uint64_t expected, uint64_t value, out uint64_t original);
  template <typename T> T LoadAligned(uint offset, ...);
  template <typename T> void StoreAligned(uint offset, T value);
}
extension ByteAddressBuffer {
  template <typename T> T LoadAligned(uint offset, ...);
}

// Textures with their own sampler, and textures that are only written
template <typename T = float4> struct Sampler1D : vk::SampledTexture1D<T> {};
template <typename T = float4> struct Sampler1DArray : vk::SampledTexture1DArray<T> {};
template <typename T = float4> struct Sampler2D : vk::SampledTexture2D<T> {};
template <typename T = float4> struct Sampler2DArray : vk::SampledTexture2DArray<T> {};
template <typename T = float4> struct Sampler3D : vk::SampledTexture3D<T> {};
template <typename T = float4> struct SamplerCube : vk::SampledTextureCUBE<T> {};
template <typename T = float4> struct SamplerCubeArray : vk::SampledTextureCUBEArray<T> {};
template <typename T = float4, int Samples = 0> struct Sampler2DMS : vk::SampledTexture2DMS<T, Samples> {};
template <typename T = float4, int Samples = 0> struct Sampler2DMSArray : vk::SampledTexture2DMSArray<T, Samples> {};
template <typename T = float4> struct WTexture1D {
  void Store(uint position, T value);
  template <typename Size : __numeric> void GetDimensions(out Size width);
};
template <typename T = float4> struct WTexture1DArray {
  void Store(uint2 position, T value);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size layers);
};
template <typename T = float4> struct WTexture2D {
  void Store(uint2 position, T value);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height);
};
template <typename T = float4> struct WTexture2DArray {
  void Store(uint3 position, T value);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height, out Size layers);
};
template <typename T = float4> struct WTexture3D {
  void Store(uint3 position, T value);
  template <typename Size : __numeric> void GetDimensions(out Size width, out Size height, out Size depth);
};

// Differentiation
template <typename T> struct DifferentialPair {
  T p;
  T v;
  __any d;
  T getPrimal();
  __any getDifferential();
};
template <typename T> DifferentialPair<T> diffPair(T primal, ...);
template <typename T> T detach(T value);
template <typename T> void updatePrimal(inout DifferentialPair<T> pair, T primal);
template <typename T> void updateDiff(inout DifferentialPair<T> pair, __any differential);
template <typename T> void updatePair(inout DifferentialPair<T> pair, T primal, __any differential);

// Mathematics
template <typename T : __floating> T asinh(T x);
template <typename T : __floating> T acosh(T x);
template <typename T : __floating> T atanh(T x);
template <typename T : __floating> T sinpi(T x);
template <typename T : __floating> T cospi(T x);
template <typename T : __floating> T tanpi(T x);
template <typename T : __floating> T exp10(T x);
template <typename T : __floating> T fabs(T x);
template <typename T : __floating> T fract(T x);
template <typename T : __floating> T rint(T x);
template <typename T : __floating> T fwidth_coarse(T x);
template <typename T : __floating> T fwidth_fine(T x);
template <typename T : __floating> T copysign(T a, T b);
template <typename T : __floating> T fdim(T a, T b);
template <typename T : __floating> T fmin(T a, T b);
template <typename T : __floating> T fmax(T a, T b);
template <typename T : __floating> T nextafter(T a, T b);
template <typename T : __floating> T powr(T a, T b);
template <typename T : __numeric> T min3(T a, T b, T c);
template <typename T : __numeric> T max3(T a, T b, T c);
template <typename T : __numeric> T median3(T a, T b, T c);

// Bits
template <typename To> To bit_cast(__any value);
template <typename To> To reinterpret(__any value);
template <typename T : __integer> T bitfieldExtract(T value, uint offset, uint bits);
template <typename T : __integer> T bitfieldInsert(T base, T inserted, uint offset, uint bits);
uint packHalf2x16(float2 values);
float2 unpackHalf2x16ToFloat(uint packed);
half2 unpackHalf2x16ToHalf(uint packed);
uint packSnorm2x16(float2 values);
float2 unpackSnorm2x16ToFloat(uint packed);
half2 unpackSnorm2x16ToHalf(uint packed);
uint packUnorm2x16(float2 values);
float2 unpackUnorm2x16ToFloat(uint packed);
half2 unpackUnorm2x16ToHalf(uint packed);
uint packSnorm4x8(float4 values);
float4 unpackSnorm4x8ToFloat(uint packed);
half4 unpackSnorm4x8ToHalf(uint packed);
uint packUnorm4x8(float4 values);
float4 unpackUnorm4x8ToFloat(uint packed);
half4 unpackUnorm4x8ToHalf(uint packed);

// Waves and groups
uint4 WaveGetActiveMulti();
uint4 WaveGetConvergedMulti();
uint WaveGetActiveMask();
uint WaveGetConvergedMask();
uint WaveGetNumWaves();
uint WaveGetWaveIndex();
template <typename T> T WaveBroadcastLaneAt(T value, int lane);
template <typename T> T WaveShuffle(T value, int lane);
template <typename T> T WaveRotate(T value, uint lanes);
template <typename T : __numeric> T WavePrefixMin(T value);
template <typename T : __numeric> T WavePrefixMax(T value);
void GroupMemoryBarrierWithWaveSync();
void AllMemoryBarrierWithWaveSync();
uint3 WorkgroupSize();
uint3 WorkgroupCount();
void beginInvocationInterlock();
void endInvocationInterlock();

// Ray tracing
struct HitObject {
  static HitObject MakeNop();
  static HitObject MakeHit(...);
  static HitObject MakeMiss(uint missIndex, RayDesc ray);
  template <typename Payload> static HitObject TraceRay(RaytracingAccelerationStructure scene, uint rayFlags, uint instanceMask, uint hitGroupOffset, uint hitGroupStride, uint missIndex, RayDesc ray, inout Payload payload);
  template <typename Payload> static void Invoke(RaytracingAccelerationStructure scene, HitObject hit, inout Payload payload);
  bool IsHit();
  bool IsMiss();
  bool IsNop();
  uint GetInstanceIndex();
  uint GetInstanceID();
  uint GetGeometryIndex();
  uint GetPrimitiveIndex();
  uint GetHitKind();
  uint GetShaderTableIndex();
  RayDesc GetRayDesc();
  template <typename Attributes> Attributes GetAttributes();
};
void ReorderThread(HitObject hit);
void ReorderThread(uint hint, uint hintBits);
void ReorderThread(HitObject hit, uint hint, uint hintBits);
float3 HitTriangleVertexPosition(uint vertex);
float RayCurrentTime();

// The rest
template <typename T> T nonuniform(T value);
template <typename T> T asDynamicUniform(T value);
template <typename Interface, typename Data = __any> Interface createDynamicObject(uint typeId, Data data);
template <typename T : __numeric> T EvaluateAttributeAtCentroid(T attribute);
int getStringHash(__any text);
uint2 getRealtimeClock();
uint getRealtimeClockLow();
void static_assert(bool condition, __any message);
void debugBreak();
)builtins"
