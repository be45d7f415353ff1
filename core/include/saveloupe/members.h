#pragma once

#include <saveloupe/record.h>

G_BEGIN_DECLS

/**
 * SvlMemberKind:
 * @SVL_MEMBER_KIND_NUMBER: See SVL_MEMBER_NUMBER().
 * @SVL_MEMBER_KIND_BOOLEAN: See SVL_MEMBER_BOOLEAN().
 * @SVL_MEMBER_KIND_STRING: See SVL_MEMBER_STRING().
 * @SVL_MEMBER_KIND_STRUCT: See SVL_MEMBER_STRUCT().
 * @SVL_MEMBER_KIND_ID: See SVL_MEMBER_ID().
 * @SVL_MEMBER_KIND_LINK: See SVL_MEMBER_LINK().
 *
 * What an #SvlMember describes.
 */
typedef enum {
  SVL_MEMBER_KIND_NUMBER,
  SVL_MEMBER_KIND_BOOLEAN,
  SVL_MEMBER_KIND_STRING,
  SVL_MEMBER_KIND_STRUCT,
  SVL_MEMBER_KIND_ID,
  SVL_MEMBER_KIND_LINK,
} SvlMemberKind;

/**
 * SvlMember:
 * @key: the member's key in a save
 * @offset: where the member lies in its struct
 * @size: its size in bytes
 * @kind: what it is
 * @type: the type of a number
 * @number: the default of a number or a boolean
 * @text: the default of a string, or the space of an id or a link
 * @members: the table of a struct
 * @id_offset: where the target of a link keeps its id
 *
 * Describes one member of a struct, so that a table of these saves and restores it without code.
 * Make each with a macro, and end the table with %SVL_MEMBER_END.
 */
typedef struct _SvlMember SvlMember;

struct _SvlMember {
  const char *key;
  gsize offset;
  gsize size;
  SvlMemberKind kind;
  SvlType type;
  double number;
  const char *text;
  const SvlMember *members;
  gsize id_offset;

  /*< private >*/
  gpointer reserved;
};

/*< private >*/
/* clang-format off */
#define SVL_MEMBER_(Struct, member, ...) \
  { #member, offsetof (Struct, member), sizeof (((Struct *) NULL)->member), __VA_ARGS__, NULL }
/* clang-format on */

/**
 * SVL_MEMBER_NUMBER:
 * @Struct: the type of the struct
 * @member: a number, or an array of them such as `float position[3]`
 * @type: their #SvlType
 * @fallback: the value of each one that a save lacks
 */
#define SVL_MEMBER_NUMBER(Struct, member, type, fallback)                                          \
  SVL_MEMBER_ (Struct, member, SVL_MEMBER_KIND_NUMBER, type, fallback, NULL, NULL, 0)

/**
 * SVL_MEMBER_BOOLEAN:
 * @Struct: the type of the struct
 * @member: a `bool` or a `gboolean`
 * @fallback: its value if a save lacks it
 */
#define SVL_MEMBER_BOOLEAN(Struct, member, fallback)                                               \
  SVL_MEMBER_ (Struct, member, SVL_MEMBER_KIND_BOOLEAN, SVL_TYPE_INT32, fallback, NULL, NULL, 0)

/**
 * SVL_MEMBER_STRING:
 * @Struct: the type of the struct
 * @member: a `char *` that is %NULL or owned, to be freed with g_free()
 * @fallback: (nullable): what it is a copy of if a save lacks it
 */
#define SVL_MEMBER_STRING(Struct, member, fallback)                                                \
  SVL_MEMBER_ (Struct, member, SVL_MEMBER_KIND_STRING, SVL_TYPE_INT32, 0, fallback, NULL, 0)

/**
 * SVL_MEMBER_STRUCT:
 * @Struct: the type of the struct
 * @member: a struct within it
 * @members: the table for that
 */
#define SVL_MEMBER_STRUCT(Struct, member, members)                                                 \
  SVL_MEMBER_ (Struct, member, SVL_MEMBER_KIND_STRUCT, SVL_TYPE_INT32, 0, NULL, members, 0)

/**
 * SVL_MEMBER_ID:
 * @Struct: the type of the struct
 * @member: a `guint64`, under which a restored struct is registered
 * @space: the name of the id's space
 */
#define SVL_MEMBER_ID(Struct, member, space)                                                       \
  SVL_MEMBER_ (Struct, member, SVL_MEMBER_KIND_ID, SVL_TYPE_UINT64, 0, space, NULL, 0)

/**
 * SVL_MEMBER_LINK:
 * @Struct: the type of the struct
 * @member: a pointer, which may be %NULL, and is saved as the id of its target
 * @space: the name of that id's space
 * @Target: the type that it points to
 * @id: the `guint64` member of @Target that holds the id
 */
#define SVL_MEMBER_LINK(Struct, member, space, Target, id)                                         \
  SVL_MEMBER_ (Struct, member, SVL_MEMBER_KIND_LINK, SVL_TYPE_UINT64, 0, space, NULL,              \
               offsetof (Target, id))

/**
 * SVL_MEMBER_END:
 *
 * Ends a table of members.
 */
#define SVL_MEMBER_END                                                                             \
  {                                                                                                \
    NULL, 0, 0, SVL_MEMBER_KIND_NUMBER, SVL_TYPE_INT32, 0, NULL, NULL, 0, NULL                     \
  }

/**
 * svl_write_struct:
 * @writer: a writer
 * @members: a table of members
 * @object: the struct that it describes
 *
 * Writes each member into the current record. svl_load_struct() reads them.
 */
SVL_API void svl_write_struct (SvlWriter *writer, const SvlMember *members, gconstpointer object);

G_END_DECLS
