// glslang: -V
#version 450
layout(location = 3) flat in dvec3 centre;
layout(location = 4, component = 0) flat in double radius; // error: location-overlap
layout(location = 0) out float outside;

void main() {
    outside = float(length(centre) > radius);
}
