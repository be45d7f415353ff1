/* The length and layout of an audio file, without its samples. */

#pragma once

#include "base/text.h"

typedef struct {
  guint channels;
  guint rate;
  guint bits; /* Of a sample, or 0 if the file is compressed. */
  double seconds;
} SvlSound;

/* Reads WAV, AIFF, FLAC, Ogg (Vorbis and Opus) and MP3. @content is the start of a file of
 * @file_size bytes; where that is too little, this fails and the whole file will do. */
gboolean svl_sound_parse (SvlText content, guint64 file_size, SvlSound *sound);

/* Its size as plain samples of @bits each. */
guint64 svl_sound_get_plain_bytes (const SvlSound *sound, guint bits);
