R"builtins(
// HLSL's intrinsic functions, to shader model 6.9. docs/builtins.md explains the notation.

// Angles
template <typename T : __floating> T sin(T angle);
template <typename T : __floating> T cos(T angle);
template <typename T : __floating> T tan(T angle);
template <typename T : __floating> T sinh(T angle);
template <typename T : __floating> T cosh(T angle);
template <typename T : __floating> T tanh(T angle);
template <typename T : __floating> T asin(T x);
template <typename T : __floating> T acos(T x);
template <typename T : __floating> T atan(T x);
template <typename T : __floating> T atan2(T y, T x);
template <typename T : __floating> void sincos(T angle, out T sine, out T cosine);
template <typename T : __floating> T degrees(T radians);
template <typename T : __floating> T radians(T degrees);

// Powers
template <typename T : __floating> T exp(T x);
template <typename T : __floating> T exp2(T x);
template <typename T : __floating> T log(T x);
template <typename T : __floating> T log2(T x);
template <typename T : __floating> T log10(T x);
template <typename T : __floating> T sqrt(T x);
template <typename T : __floating> T rsqrt(T x);
template <typename T : __floating> T rcp(T x);
template <typename T : __floating> T pow(T base, T exponent);
template <typename T : __floating> T ldexp(T mantissa, T exponent);
template <typename T : __floating> T frexp(T x, out T exponent);

// Rounding and ranges
template <typename T : __floating> T floor(T x);
template <typename T : __floating> T ceil(T x);
template <typename T : __floating> T round(T x);
template <typename T : __floating> T trunc(T x);
template <typename T : __floating> T frac(T x);
template <typename T : __floating> T saturate(T x);
template <typename T : __floating> T fmod(T dividend, T divisor);
template <typename T : __floating> T modf(T x, out T whole);
template <typename T : __numeric> T abs(T x);
template <typename T : __numeric> __with<int, T> sign(T x);
template <typename T : __numeric> T min(T a, T b);
template <typename T : __numeric> T max(T a, T b);
template <typename T : __numeric> T clamp(T x, T low, T high);
template <typename T : __floating> T lerp(T from, T to, T amount);
template <typename T : __floating> T step(T edge, T x);
template <typename T : __floating> T smoothstep(T low, T high, T x);
template <typename T : __numeric> T mad(T a, T b, T addend);
template <typename T : __numeric> __with<double, T> fma(T a, T b, T addend);
template <typename T : __floating> __with<bool, T> isfinite(T x);
template <typename T : __floating> __with<bool, T> isinf(T x);
template <typename T : __floating> __with<bool, T> isnan(T x);
template <typename T : __floating> __with<bool, T> isnormal(T x);

// Logic
template <typename T : __boolean> bool all(T x);
template <typename T : __boolean> bool any(T x);
template <typename T : __boolean> T and(T a, T b);
template <typename T : __boolean> T or(T a, T b);
template <typename T> T select(bool condition, T whenTrue, T whenFalse);
template <typename T, typename U, int N> vector<__component<T>, N> select(vector<U, N> condition, T whenTrue, T whenFalse);
template <typename T, typename U, int R, int C> matrix<__component<T>, R, C> select(matrix<U, R, C> condition, T whenTrue, T whenFalse);

// Vectors and matrices
template <typename T : __numeric> __component<T> dot(T a, T b);
template <typename T : __floating> vector<__component<T>, 3> cross(T a, T b);
template <typename T : __floating> __component<T> length(T v);
template <typename T : __floating> __component<T> distance(T a, T b);
template <typename T : __floating> T normalize(T v);
template <typename T : __floating> T reflect(T incident, T normal);
template <typename T : __floating> T refract(T incident, T normal, __component<T> ratio);
template <typename T : __floating> T faceforward(T normal, T incident, T geometricNormal);
template <typename T : __numeric> vector<T, 4> dst(vector<T, 4> squared, vector<T, 4> inverse);
float4 lit(float nDotL, float nDotH, float shininess);
template <typename T : __floating, int N> T determinant(matrix<T, N, N> m);
template <typename T, int R, int C> matrix<T, C, R> transpose(matrix<T, R, C> m);
// The inner sizes need not agree, since the longer is cut. The last form is for a scalar on either side.
template <typename T : __numeric, int R, int K, int L, int C> matrix<T, R, C> mul(matrix<T, R, K> a, matrix<T, L, C> b);
template <typename T : __numeric, int R, int C, int N> vector<T, R> mul(matrix<T, R, C> m, vector<T, N> column);
template <typename T : __numeric, int N, int R, int C> vector<T, C> mul(vector<T, N> row, matrix<T, R, C> m);
template <typename T : __numeric, int N, int M> T mul(vector<T, N> a, vector<T, M> b);
template <typename T : __numeric> T mul(T a, T b);

// Bits
template <typename T : __numeric> __with<float, T> asfloat(T bits);
template <typename T : __numeric> __with<int, T> asint(T bits);
template <typename T : __numeric> __with<uint, T> asuint(T bits);
template <typename T : __numeric> void asuint(__with<double, T> value, out T low, out T high);
template <typename T : __integer> __with<double, T> asdouble(T low, T high);
template <typename T : __numeric> __with<float16_t, T> asfloat16(T bits);
template <typename T : __numeric> __with<int16_t, T> asint16(T bits);
template <typename T : __numeric> __with<uint16_t, T> asuint16(T bits);
template <typename T : __numeric> __with<float, T> f16tof32(T bits);
template <typename T : __numeric> __with<uint, T> f32tof16(T value);
template <typename T : __integer> __with<uint, T> countbits(T bits);
template <typename T : __integer> __with<uint, T> firstbithigh(T bits);
template <typename T : __integer> __with<uint, T> firstbitlow(T bits);
template <typename T : __integer> T reversebits(T bits);
uint2 AddUint64(uint2 a, uint2 b);
uint4 AddUint64(uint4 a, uint4 b);
int4 D3DCOLORtoUBYTE4(float4 color);
uint4 msad4(uint reference, uint2 source, uint4 accumulator);

// Packed values
float dot2add(half2 a, half2 b, float accumulator);
int dot4add_i8packed(uint a, uint b, int accumulator);
uint dot4add_u8packed(uint a, uint b, uint accumulator);
template <typename T : __integer> int8_t4_packed pack_s8(vector<T, 4> values);
template <typename T : __integer> uint8_t4_packed pack_u8(vector<T, 4> values);
template <typename T : __integer> int8_t4_packed pack_clamp_s8(vector<T, 4> values);
template <typename T : __integer> uint8_t4_packed pack_clamp_u8(vector<T, 4> values);
int16_t4 unpack_s8s16(int8_t4_packed packed);
int4 unpack_s8s32(int8_t4_packed packed);
uint16_t4 unpack_u8u16(uint8_t4_packed packed);
uint4 unpack_u8u32(uint8_t4_packed packed);

// Pixels
template <typename T : __floating> T ddx(T value);
template <typename T : __floating> T ddx_coarse(T value);
template <typename T : __floating> T ddx_fine(T value);
template <typename T : __floating> T ddy(T value);
template <typename T : __floating> T ddy_coarse(T value);
template <typename T : __floating> T ddy_fine(T value);
template <typename T : __floating> T fwidth(T value);
template <typename T : __floating> void clip(T value);
template <typename T : __numeric> T EvaluateAttributeCentroid(T attribute);
template <typename T : __numeric> T EvaluateAttributeAtSample(T attribute, uint sampleIndex);
template <typename T : __numeric> T EvaluateAttributeSnapped(T attribute, int2 offset);
template <typename T : __numeric> T GetAttributeAtVertex(T attribute, uint vertex);
uint GetRenderTargetSampleCount();
float2 GetRenderTargetSamplePosition(int sampleIndex);
bool IsHelperLane();

// Tessellation and meshes
void ProcessIsolineTessFactors(float detail, float density, out float roundedDetail, out float roundedDensity);
void ProcessTriTessFactorsAvg(float3 edges, float insideScale, out float3 roundedEdges, out float roundedInside, out float inside);
void ProcessTriTessFactorsMin(float3 edges, float insideScale, out float3 roundedEdges, out float roundedInside, out float inside);
void ProcessTriTessFactorsMax(float3 edges, float insideScale, out float3 roundedEdges, out float roundedInside, out float inside);
void ProcessQuadTessFactorsAvg(float4 edges, float insideScale, out float4 roundedEdges, out float2 roundedInside, out float2 inside);
void ProcessQuadTessFactorsMin(float4 edges, float insideScale, out float4 roundedEdges, out float2 roundedInside, out float2 inside);
void ProcessQuadTessFactorsMax(float4 edges, float insideScale, out float4 roundedEdges, out float2 roundedInside, out float2 inside);
void Process2DQuadTessFactorsAvg(float4 edges, float2 insideScale, out float4 roundedEdges, out float2 roundedInside, out float2 inside);
void Process2DQuadTessFactorsMin(float4 edges, float2 insideScale, out float4 roundedEdges, out float2 roundedInside, out float2 inside);
void Process2DQuadTessFactorsMax(float4 edges, float2 insideScale, out float4 roundedEdges, out float2 roundedInside, out float2 inside);
void SetMeshOutputCounts(uint vertexCount, uint primitiveCount);
template <typename Payload> void DispatchMesh(uint groupsX, uint groupsY, uint groupsZ, Payload payload);

// Barriers
void GroupMemoryBarrier();
void GroupMemoryBarrierWithGroupSync();
void DeviceMemoryBarrier();
void DeviceMemoryBarrierWithGroupSync();
void AllMemoryBarrier();
void AllMemoryBarrierWithGroupSync();
typedef uint MEMORY_TYPE_FLAG;
static const uint UAV_MEMORY = 0x1;
static const uint GROUP_SHARED_MEMORY = 0x2;
static const uint NODE_INPUT_MEMORY = 0x4;
static const uint NODE_OUTPUT_MEMORY = 0x8;
static const uint ALL_MEMORY = 0xf;
typedef uint BARRIER_SEMANTIC_FLAG;
static const uint GROUP_SYNC = 0x1;
static const uint GROUP_SCOPE = 0x2;
static const uint DEVICE_SCOPE = 0x4;
static const uint REORDER_SCOPE = 0x8;
void Barrier(uint memoryTypes, uint semantics);
template <typename Resource> void Barrier(Resource resourceOrRecord, uint semantics);

// Atomics
template <typename T : __integer> void InterlockedAdd(inout T destination, T value);
template <typename T : __integer> void InterlockedAdd(inout T destination, T value, out T original);
template <typename T : __integer> void InterlockedMin(inout T destination, T value);
template <typename T : __integer> void InterlockedMin(inout T destination, T value, out T original);
template <typename T : __integer> void InterlockedMax(inout T destination, T value);
template <typename T : __integer> void InterlockedMax(inout T destination, T value, out T original);
template <typename T : __integer> void InterlockedAnd(inout T destination, T value);
template <typename T : __integer> void InterlockedAnd(inout T destination, T value, out T original);
template <typename T : __integer> void InterlockedOr(inout T destination, T value);
template <typename T : __integer> void InterlockedOr(inout T destination, T value, out T original);
template <typename T : __integer> void InterlockedXor(inout T destination, T value);
template <typename T : __integer> void InterlockedXor(inout T destination, T value, out T original);
template <typename T : __numeric> void InterlockedExchange(inout T destination, T value, out T original);
template <typename T : __integer> void InterlockedCompareStore(inout T destination, T expected, T value);
template <typename T : __integer> void InterlockedCompareExchange(inout T destination, T expected, T value, out T original);
void InterlockedCompareStoreFloatBitwise(inout float destination, float expected, float value);
void InterlockedCompareExchangeFloatBitwise(inout float destination, float expected, float value, out float original);

// Waves and quads
uint WaveGetLaneCount();
uint WaveGetLaneIndex();
bool WaveIsFirstLane();
bool WaveActiveAllTrue(bool condition);
bool WaveActiveAnyTrue(bool condition);
bool QuadAll(bool condition);
bool QuadAny(bool condition);
uint4 WaveActiveBallot(bool condition);
uint WaveActiveCountBits(bool condition);
uint WavePrefixCountBits(bool condition);
template <typename T> __with<bool, T> WaveActiveAllEqual(T value);
template <typename T> T WaveReadLaneFirst(T value);
template <typename T> T WaveReadLaneAt(T value, uint lane);
template <typename T : __numeric> T WaveActiveSum(T value);
template <typename T : __numeric> T WaveActiveProduct(T value);
template <typename T : __numeric> T WaveActiveMin(T value);
template <typename T : __numeric> T WaveActiveMax(T value);
template <typename T : __numeric> T WavePrefixSum(T value);
template <typename T : __numeric> T WavePrefixProduct(T value);
template <typename T : __integer> T WaveActiveBitAnd(T value);
template <typename T : __integer> T WaveActiveBitOr(T value);
template <typename T : __integer> T WaveActiveBitXor(T value);
template <typename T : __numeric> uint4 WaveMatch(T value);
uint WaveMultiPrefixCountBits(bool condition, uint4 lanes);
template <typename T : __numeric> T WaveMultiPrefixSum(T value, uint4 lanes);
template <typename T : __numeric> T WaveMultiPrefixProduct(T value, uint4 lanes);
template <typename T : __integer> T WaveMultiPrefixBitAnd(T value, uint4 lanes);
template <typename T : __integer> T WaveMultiPrefixBitOr(T value, uint4 lanes);
template <typename T : __integer> T WaveMultiPrefixBitXor(T value, uint4 lanes);
template <typename T : __numeric> T QuadReadAcrossX(T value);
template <typename T : __numeric> T QuadReadAcrossY(T value);
template <typename T : __numeric> T QuadReadAcrossDiagonal(T value);
template <typename T : __numeric> T QuadReadLaneAt(T value, uint quadLane);

// The rest
template <typename T> T NonUniformResourceIndex(T index);
bool CheckAccessFullyMapped(uint status);
void abort();
void printf(...);

namespace std {
struct true_type { static const bool value = true; };
struct false_type { static const bool value = false; };
template <typename T, typename U> struct is_same { static const bool value; };
}
)builtins"
