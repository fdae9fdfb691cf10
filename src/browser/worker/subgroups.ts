const LEAST_SUBGROUP = 8;

/**
 * onnxruntime's fused attention reads eight lanes of a subgroup, and is silently wrong on an adapter that has four.
 * Without the feature it takes another path. It asks for its device by itself, so this changes the worker's request.
 */
export function avoidSmallSubgroups(): void {
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = function (descriptor) {
    if ((this.info.subgroupMinSize ?? 0) >= LEAST_SUBGROUP) return requestDevice.call(this, descriptor);
    const requiredFeatures = [...(descriptor?.requiredFeatures ?? [])].filter((name) => !name.includes('subgroup'));
    return requestDevice.call(this, { ...descriptor, requiredFeatures });
  };
}
