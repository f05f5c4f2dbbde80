#define TWICE(x) ((x) * 2)
namespace sky { enum class Kind : uint { clear, cloudy = TWICE(2), storm }; static const uint count = 3; }
struct Base { float power; float scaled(float by = 1) { return this.power * by; } };
struct Light : Base { float3 colour; uint flags : 4; Light operator+(Light o) { o.power += power; return o; } };
template <typename T, uint N = sky::count> struct Row { T items[N]; T at(uint i) { return items[i % N]; } };
template <typename T> T fetch(ByteAddressBuffer from) { return from.Load<T>(sizeof(T)); }
typedef Row<Light> Lights;
cbuffer Frame : register(b0, space1) { row_major float4x4 view; Lights lights; };
ByteAddressBuffer raw : register(t1);
float pick(float x);
float pick(int2 x) { return x.x >> 1; }
[numthreads(8, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
  RWTexture2D<float4> target = ResourceDescriptorHeap[id.z];
  const float weights[2] = {1.0, (float)-sky::count};
  [unroll] for (int i = 0; i < 2 && id.x > (1); ++i) {
    if (i == 0) continue; else if (id.y) break;
    switch (i) { case 1: target[id.xy] = mul(view, 1.xxxx) * pick(weights[i]); break; default: break; }
  }
  Lights all = lights;
  do { target[id.xy].r = id.x ? (all.at(1) + fetch<Light>(raw)).scaled() : view._m01; } while (false);
}
float pick(float x) { return x; }
