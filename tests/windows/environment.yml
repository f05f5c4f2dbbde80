# Windows programs that the tests run under Wine. ./dev installs them into the user's cache folder.
channels: [conda-forge]
dependencies:
  - nodejs=22
