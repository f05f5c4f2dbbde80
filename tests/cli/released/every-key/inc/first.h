#define FIRST float
