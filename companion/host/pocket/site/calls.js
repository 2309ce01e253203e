// Lets the page and its worker call each other's functions. Flet's frames go past, as plain bytes.

export function connect(port, functions, onFrame) {
  const waiting = new Map();
  let calls = 0;
  port.onmessage = async ({ data }) => {
    if (data instanceof Uint8Array) return onFrame(data);
    if (data.name) {
      try {
        port.postMessage({ id: data.id, result: await functions[data.name](...data.given) });
      } catch (error) {
        port.postMessage({ id: data.id, fault: { name: error.name, message: error.message ?? String(error) } });
      }
    } else {
      const { resolve, reject } = waiting.get(data.id);
      waiting.delete(data.id);
      if (data.fault) reject(Object.assign(new Error(), data.fault));
      else resolve(data.result);
    }
  };
  return (name, ...given) =>
    new Promise((resolve, reject) => {
      waiting.set(++calls, { resolve, reject });
      port.postMessage({ id: calls, name, given });
    });
}
