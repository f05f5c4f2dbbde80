// By D3D12's rules, a root constant costs 1 DWORD, a root descriptor 2, and a static sampler none.
#define ROOT "RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED), RootConstants(num32BitConstants = 3, b0), " \
             "UAV(u0), StaticSampler(s0)"

cbuffer Draw : register(b0) { uint index; float2 uv; };
RWStructuredBuffer<float4> result : register(u0);
SamplerState nearest : register(s0);

[RootSignature(ROOT)]
[numthreads(1, 1, 1)]
void main() {
    Texture2D<float4> image = ResourceDescriptorHeap[index];
    result[0] = image.SampleLevel(nearest, uv, 0);
}
