inspect_sources += files(
  'axis.c',
  'profile.c',
  'recording-frames.c',
  'recording-pairs.c',
  'recording-read.c',
  'stage.c',
  'timeline.c',
  'trace-detect.c',
  'trace-export.c',
  'trace-file.c',
)
