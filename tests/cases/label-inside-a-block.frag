// glslang: -V -S frag
#version 450
layout(location = 0) flat in int mode;

void main() {
    switch (mode) {
    case 0: {
    case 1: // error: control-flow
        break;
    }
    }
}
