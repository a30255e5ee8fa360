"""OpenCV's transparent API, which opens the loader itself. Prints sums of the results."""
import cv2
import numpy as np

assert cv2.ocl.useOpenCL()
picture = cv2.UMat(np.random.default_rng(1).integers(0, 256, (96, 128, 3), dtype=np.uint8))
grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
small = cv2.resize(cv2.GaussianBlur(grey, (7, 7), 2), (50, 40))
_, mask = cv2.threshold(small, 127, 255, cv2.THRESH_BINARY)
print(small.get().sum(), mask.get().sum())
