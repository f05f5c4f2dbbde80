# The compiler for Windows. ./dev installs it into the user's cache folder when it is first needed.
channels: [conda-forge]
dependencies:
  - gxx_win-64=15.2
