struct Light
{
    float3 direction;
    float power;
    float3 colour;
};

struct Camera
{
    float4x4 toClip;
    float exposure;
    Light lights[3];
};

cbuffer Frame : register(b0)
{
    Camera camera;
    float time;
};

Texture2D<float4> cascades[4] : register(t2, space1);
Texture2D<float4> materials[] : register(t0, space2);
SamplerState linearClamp : register(s0);

Camera GetCamera() { return camera; }

float4 main(float2 uv : TEXCOORD0, nointerpolation uint material : MATERIAL) : SV_Target
{
    float3 albedo = materials[NonUniformResourceIndex(material)].Sample(linearClamp, uv).rgb;
    float shadow = cascades[1].Sample(linearClamp, uv + time).r;
    return float4(albedo * shadow * GetCamera().lights[2].colour * GetCamera().exposure, 1.0);
}
