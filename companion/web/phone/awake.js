// Defines window.keepAwake(on), which keeps the screen from sleeping as far as the browser allows.
// It stands alone, because the seat page, the TV, the referee's page and the pocket edition all load it.
(() => {
  // Two seconds of black and silence, written here by tools/make_awake_video.py.
  const CLIPS = [
    "data:video/mp4;base64,AAAAIGZ0eXBpc29tAAACAGlzb21pc28yYXZjMW1wNDEAAAVXbW9vdgAAAGxtdmhkAAAAAAAAAAAAAAAAAAAD6AAAB9AAAQAAAQAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAwAAAll0cmFrAAAAXHRraGQAAAADAAAAAAAAAAAAAAABAAAAAAAAB9AAAAAAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAABAAAAAABAAAAAQAAAAAAAkZWR0cwAAABxlbHN0AAAAAAAAAAEAAAfQAAAAAAABAAAAAAHRbWRpYQAAACBtZGhkAAAAAAAAAAAAAAAAAABAAAAAgABVxAAAAAAALWhkbHIAAAAAAAAAAHZpZGUAAAAAAAAAAAAAAABWaWRlb0hhbmRsZXIAAAABfG1pbmYAAAAUdm1oZAAAAAEAAAAAAAAAAAAAACRkaW5mAAAAHGRyZWYAAAAAAAAAAQAAAAx1cmwgAAAAAQAAATxzdGJsAAAAuHN0c2QAAAAAAAAAAQAAAKhhdmMxAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAAAABAAEABIAAAASAAAAAAAAAABDExhdmMgbGlieDI2NAAAAAAAAAAAAAAAAAAAAAAAAAAAGP//AAAALmF2Y0MBQsAK/+EAFmdCwArZHsBEAAADAAQAAAMACDxImSABAAVoy4PLIAAAABBwYXNwAAAAAQAAAAEAAAAUYnRydAAAAAAAAABwAAAAcAAAABhzdHRzAAAAAAAAAAEAAAACAABAAAAAABRzdHNzAAAAAAAAAAEAAAABAAAAHHN0c2MAAAAAAAAAAQAAAAEAAAABAAAAAQAAABxzdHN6AAAAAAAAAAAAAAACAAAAEgAAAAoAAAAYc3RjbwAAAAAAAAACAAAFiwAABb0AAAJNdHJhawAAAFx0a2hkAAAAAwAAAAAAAAAAAAAAAgAAAAAAAAfQAAAAAAAAAAAAAAABAQAAAAABAAAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAJGVkdHMAAAAcZWxzdAAAAAAAAAABAAAH0AAABAAAAQAAAAABxW1kaWEAAAAgbWRoZAAAAAAAAAAAAAAAAAAAH0AAAEKAVcQAAAAAAC1oZGxyAAAAAAAAAABzb3VuAAAAAAAAAAAAAAAAU291bmRIYW5kbGVyAAAAAXBtaW5mAAAAEHNtaGQAAAAAAAAAAAAAACRkaW5mAAAAHGRyZWYAAAAAAAAAAQAAAAx1cmwgAAAAAQAAATRzdGJsAAAAfnN0c2QAAAAAAAAAAQAAAG5tcDRhAAAAAAAAAAEAAAAAAAAAAAACABAAAAAAH0AAAAAAADZlc2RzAAAAAAOAgIAlAAIABICAgBdAFQAAAAAAu4AAAAD/BYCAgAUViFblAAaAgIABAgAAABRidHJ0AAAAAAAAu4AAAAD/AAAAIHN0dHMAAAAAAAAAAgAAABAAAAQAAAAAAQAAAoAAAAAoc3RzYwAAAAAAAAACAAAAAQAAAAEAAAABAAAAAgAAAAgAAAABAAAAFHN0c3oAAAAAAAAABAAAABEAAAAcc3RjbwAAAAAAAAADAAAFhwAABZ0AAAXHAAAAGnNncGQBAAAAcm9sbAAAAAIAAAAB//8AAAAcc2JncAAAAAByb2xsAAAAAQAAABEAAAABAAAAPXVkdGEAAAA1bWV0YQAAAAAAAAAhaGRscgAAAAAAAAAAbWRpcmFwcGwAAAAAAAAAAAAAAAAIaWxzdAAAAAhmcmVlAAAAaG1kYXQBGCAHAAAADmWIhAW///8PRQABT3+AARggBwEYIAcBGCAHARggBwEYIAcBGCAHARggBwEYIAcAAAAGQZo4CvqAARggBwEYIAcBGCAHARggBwEYIAcBGCAHARggBwEYIAc=",
    "data:video/webm;base64,GkXfo59ChoEBQveBAULygQRC84EIQoKEd2VibUKHgQRChYECGFOAZwEAAAAAAAS1EU2bdLpNu4tTq4QVSalmU6yBoU27i1OrhBZUrmtTrIHGTbuMU6uEElTDZ1OsggFyTbuMU6uEHFO7a1OsggSf7AEAAAAAAABZAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAVSalmoCrXsYMPQkBNgIRMYXZmV0GETGF2ZkSJiECfYAAAAAAAFlSua0CmrgEAAAAAAAA414EBc8WIAAAAAAAAAAGcgQAitZyDdW5kiIEAhoVWX1ZQOIOBASPjg4Q7msoA4ImwgRC6gRCagQKuAQAAAAAAAFzXgQJzxYgAAAAAAAAAApyBACK1nIN1bmSIgQCGhkFfT1BVU1aqgxCHxVa7hATEtACDgQLhkZ+BAbWIQL9AAAAAAABiZIEQY6KTT3B1c0hlYWQBATgBQB8AAAAAABJUw2dAo3NzzmPAi2PFiAAAAAAAAAABZ8iYRaOHRU5DT0RFUkSHi0xhdmMgbGlidnB4Z8iiRaOIRFVSQVRJT05Eh5QwMDowMDowMi4wMDcwMDAwMDAAAHNzz2PAi2PFiAAAAAAAAAACZ8iZRaOHRU5DT0RFUkSHjExhdmMgbGlib3B1c2fIokWjiERVUkFUSU9ORIeUMDA6MDA6MDIuMDA4MDAwMDAwAAAfQ7Z1Qn7ngQCjoYIAAIAaDgL5jsjhz5S+lx76gm6wAissw4zYC9cFtr0Q0qOjgQAHgBACAJ0BKhAAEAAARwiFhYiZhIgCAgAMDWAA/v+rUICjn4IAeYAZAissw4zYC9cFtr0Q0gIrLMOM2AvXBba9ENKjn4IA8YAZAissw4zYC9cFtr0Q0gIrLMOM2AvXBba9ENKjn4IBaYAZAissw4zYC9cFtr0Q0gIrLMOM2AvXBba9ENKjn4IB4YAZAissw4zYC9cFtr0Q0gIrLMOM2AvXBba9ENKjn4ICWYAZAissw4zYC9cFtr0Q0gIrLMOM2AvXBba9ENKjn4IC0YAZAissw4zYC9cFtr0Q0gIrLMOM2AvXBba9ENKjn4IDSYAZAissw4zYC9cFtr0Q0gIrLMOM2AvXBba9ENKjn4IDwYAZAissw4zYC9cFtr0Q0gIrLMOM2AvXBba9ENKjmIED7wCxAQAFEKwAGAAwP/QMAAAA/va5AKOfggQ5gBkCKyzDjNgL1wW2vRDSAissw4zYC9cFtr0Q0qOfggSxgBkCKyzDjNgL1wW2vRDSAissw4zYC9cFtr0Q0qOfggUpgBkCKyzDjNgL1wW2vRDSAissw4zYC9cFtr0Q0qOfggWhgBkCKyzDjNgL1wW2vRDSAissw4zYC9cFtr0Q0qOfggYZgBkCKyzDjNgL1wW2vRDSAissw4zYC9cFtr0Q0qOfggaRgBkCKyzDjNgL1wW2vRDSAissw4zYC9cFtr0Q0qOfggcJgBkCKyzDjNgL1wW2vRDSAissw4zYC9cFtr0Q0qCooZ+CB4EAGQIrLMOM2AvXBba9ENICKyzDjNgL1wW2vRDSdaKEAf8rYBxTu2uRu4+zgQe3iveBAfGCAhvwgSY=",
  ];
  let wanted = false, lock = null, asking = false, video = null;

  function start() {
    if (!wanted || document.hidden) return;
    // Browsers offer the lock only on HTTPS and localhost, and may refuse it to save the battery.
    if (navigator.wakeLock) askForLock();
    else play();
  }

  function askForLock() {
    if (asking || (lock && !lock.released)) return;
    asking = true;
    navigator.wakeLock.request("screen").then((granted) => {
      asking = false;
      lock = granted;
      if (video) video.pause();
      if (!wanted) stop();
    }, () => {
      asking = false;
      if (wanted) play();
    });
  }

  function play() {
    video = video || makeVideo();
    // This is refused until the page has been tapped, and the next tap tries again.
    if (video.paused) video.play().catch(() => {});
  }

  // Browsers let the screen sleep under a video that is muted or has `loop`, so this one is silent and rewinds itself.
  function makeVideo() {
    const made = document.createElement("video");
    made.setAttribute("playsinline", "");
    made.disableRemotePlayback = true;
    for (const src of CLIPS) made.appendChild(Object.assign(document.createElement("source"), { src }));
    made.ontimeupdate = () => {
      if (made.currentTime > 1) made.currentTime = 0;
    };
    made.onended = start;
    // Otherwise an iPhone stops its owner's music for it.
    if (navigator.audioSession) navigator.audioSession.type = "ambient";
    return made;
  }

  function stop() {
    if (lock) lock.release();
    if (video) video.pause();
    lock = null;
  }

  for (const event of ["pointerup", "touchend", "click", "keydown", "pageshow"]) addEventListener(event, start, true);
  document.addEventListener("visibilitychange", () => (document.hidden ? stop() : start()));

  window.keepAwake = (on) => {
    wanted = Boolean(on);
    if (wanted) start();
    else stop();
  };
})();
