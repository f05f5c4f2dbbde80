struct Material
{
    Texture2D<float4> albedo;
    SamplerState filtering;
    float roughness;
    float3 tint;
};

// Its plain data takes binding 0, though it is declared last.
ParameterBlock<Material> material;

[shader("fragment")]
float4 shade(float2 uv : TEXCOORD0, uniform float fade) : SV_Target
{
    float3 colour = material.albedo.Sample(material.filtering, uv).rgb * material.tint;
    return float4(colour * fade, material.roughness);
}
