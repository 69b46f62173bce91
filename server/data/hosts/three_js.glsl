uniform mat4 modelMatrix, modelViewMatrix, projectionMatrix, viewMatrix; uniform mat3 normalMatrix;
uniform vec3 cameraPosition; uniform bool isOrthographic;
