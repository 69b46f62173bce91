// dxc: -T lib_6_6
struct Point { float3 position : POSITION; };
void lift(InputPatch<Point, 3> points) {
    Point copy = points[0];
    copy.position.y = 1;
    points[0].position.y = 1; // error: read-only
}
