/* The generic serializer: what a table of members does in place of callbacks. */

#pragma once

#include <saveloupe/store.h>

SvlResult svl_members_clear (const SvlSerializer *serializer, const SvlCall *call);
SvlResult svl_members_write (const SvlSerializer *serializer,
                             const SvlCall *call,
                             SvlWriter *writer);
SvlResult svl_members_restore (const SvlSerializer *serializer,
                               const SvlCall *call,
                               SvlRecord *record);
