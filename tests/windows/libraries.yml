# The Windows builds of the matrix libraries under LibTorch and OpenCV, for libraries_test.sh.
name: sharpbox-windows-libraries
channels:
  - conda-forge
  - nodefaults
dependencies:
  - libcblas * *mkl
  - mkl >=2025
