interface IShape { associatedtype Unit; float area(); }
struct Disc : IShape {
  typealias Unit = float;
  float radius;
  __init(float r) { radius = r; }
  float area() { return radius * radius; }
  property width : float { get { return radius * 2; } set { radius = newValue / 2; } }
  __subscript(int i) -> float { get { return radius + i; } }
}
extension Disc { static func unit() -> Disc { return Disc(1); } }
struct Row<T, let N : int> where T : IShape { T items[N]; }
namespace sky { enum Kind { clear, cloudy }; }
struct Scene { Later later; RWStructuredBuffer<float> results; Later* next; }
struct Later { Row<Disc, 2> discs; }
ParameterBlock<Scene> scene;
float total<T : IShape>(T shape, float by = 1) { return shape.area() * by; }
[shader("compute")] [numthreads(8, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
  let disc = scene.later.discs.items[id.x];
  var sum = total(disc) + Disc.unit().width + disc[1];
  let twice = (float x) => x * 2;
  if (sky.Kind.cloudy != sky.Kind.clear) sum += scene.next->discs.items[0].radius;
  scene.results[id.x] = twice(sum);
}
