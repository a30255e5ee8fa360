// Bodies that attract each other. A float3 takes 16 bytes, so a Body takes 48: the launch panel
// shows its layout.
typedef struct {
  float3 position;
  float3 velocity;
  float mass;
} Body;

typedef struct {
  float dt;
  float softening; // Keeps the force finite when two bodies meet.
} Physics;

__kernel void advance(__global const Body *src, __global Body *dst, Physics physics) {
  int i = get_global_id(0), n = get_global_size(0);
  Body body = src[i];

  float3 pull = 0;
  for (int j = 0; j < n; j++) {
    float3 apart = src[j].position - body.position;
    float nearness = rsqrt(dot(apart, apart) + physics.softening);
    pull += src[j].mass / n * nearness * nearness * nearness * apart;
  }
  body.velocity += physics.dt * pull;
  body.position += physics.dt * body.velocity;
  dst[i] = body;
}
