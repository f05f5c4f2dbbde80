#define LAST float2
