#include "fuzz.h"
#include "inspect/projects/unity/unity-meta.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  SvlText text = fuzz_text (data, size);
  SvlUnityReader reader = svl_unity_reader (text);
  g_autoptr (SvlUnityMeta) meta = svl_unity_meta_parse (text);

  while (svl_unity_reader_next (&reader)) {
    SvlText value = reader.value;
    SvlUnityReference reference;

    svl_unity_reader_get_packed_size (&reader);
    g_free (svl_unity_reader_dup_string (&reader));
    while (svl_unity_take_reference (&value, &reference))
      g_assert_cmpuint (value.length, <, reader.value.length);
  }

  for (SvlTarget target = 0; target < SVL_N_TARGETS; target++) {
    SvlTexture texture = svl_unity_make_texture (&(SvlImage){ 300, 7, 4 }, TRUE, target, meta);

    g_assert_cmpuint (svl_texture_get_bytes (&texture), >, 0);
    svl_unity_hold_sound (&(SvlSound){ 2, 44100, 16, 3 }, 1000, target, meta);
  }
  return 0;
}
