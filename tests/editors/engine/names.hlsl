namespace A { struct Data { float first; }; }
namespace B { struct Data { float2 second; float third; }; }

struct Holder {
    A::Data inner;
    float last;
};

StructuredBuffer<Holder> holders : register(t0);
StructuredBuffer<B::Data> others : register(t5);
Texture2D<float4> spare : register(t1);
RWStructuredBuffer<float> result : register(u0);

[RootSignature("SRV(t0), UAV(u0)")]
[numthreads(1, 1, 1)]
void main() { result[0] = holders[0].last + others[0].third; }
