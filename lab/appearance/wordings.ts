// How agents speak of icons. Model-written.

/** Each entry: the names that icon sets give to one drawing, then what else agents call it or do with it. */
const FAMILIES = `
trash,delete,trash-can,delete-bin,bin,trash-alt: garbage can,remove,discard,waste basket,delete the item,delete this row,move to trash,löschen,supprimer,eliminar,删除
settings,cog,gear,setting,cog-6-tooth: preferences,options,cogwheel,configuration,open the settings,configure,Einstellungen,paramètres,ajustes,设置
search,magnify,magnifying-glass: magnifier,find,look up,submit the search,loupe,run the search,Suche,rechercher,buscar,搜索
close,x,xmark,dismiss,times,cross,multiply: cancel,exit,close the dialog,close the popup,dismiss the banner,clear the field,remove the tag,close the tab,clear,schließen,fermer,cerrar,关闭
menu,bars,hamburger-menu,three-bars: hamburger,three lines,navigation,toggle navigation,open the sidebar,main menu,toggle the sidebar,collapse sidebar,Menü,菜单
dots-vertical,more-vert,ellipsis-vertical,more-vertical,dots-three-vertical,three-dots-vertical,kebab-vertical: three dots,more,more options,kebab menu,overflow menu,actions,options,menu,更多
dots,more-horiz,ellipsis,more-horizontal,dots-three,three-dots,dots-horizontal,more: three dots,more options,overflow menu,actions,more actions,options,menu
plus,add: new,create,add an item,plus sign,increase the quantity,new tab,expand,increment,hinzufügen,ajouter,añadir,添加
minus,remove,subtract,dash: decrease the quantity,minus sign,collapse,minimize,decrement
edit,pencil,pen,pencil-simple,edit-2: modify,rename,change,compose,write,edit the item,draw,bearbeiten,modifier,editar,编辑
home,house: homepage,dashboard,go home,main page,start page,Startseite,accueil,inicio,首页
user,account,person,user-circle,account-circle,person-circle: profile,avatar,my account,user menu,sign in,Profil,我的
users,people,group,account-multiple,account-group: team,members,contacts,friends
bell,notifications,notification: alerts,reminders,open the notifications,subscribe,通知
heart,favorite: like,love,wishlist,add to favourites,me gusta,喜欢
star: favourite,favorite,rate,rating,bookmark,star the item,收藏
bookmark: save for later,saved,add a bookmark,ribbon
mail,email,envelope: message,inbox,letter,contact,messages,邮件
chat,message,comment,message-circle,message-square,chat-bubble,chat-circle: speech bubble,comments,messages,reply,feedback
send,paper-plane,send-plane,paper-plane-tilt: submit,send the message,paper airplane,发送
share,share-2,share-variant,share-nodes,share-network,share-alt: share the page,share this,teilen,partager,分享
download,file-download,tray-arrow-down,download-simple,arrow-download: export,save the file,get the file,herunterladen,descargar,下载
upload,file-upload,tray-arrow-up,upload-simple,arrow-upload: import,upload a file,hochladen,上传
save,content-save,floppy-disk,device-floppy,floppy: disk,diskette,save changes,speichern,guardar,保存
printer,print: print the page,drucken,imprimer,打印
copy,content-copy,file-copy: duplicate,clone,copy to clipboard,copy the link,复制
clipboard,content-paste,paste: paste from the clipboard
scissors,cut,content-cut: trim,snip
refresh,reload,sync,arrow-clockwise,refresh-cw,rotate-cw,arrows-clockwise,arrow-repeat: retry,update,circular arrow,reload the page,刷新
undo,arrow-undo,arrow-counterclockwise,arrow-back-up,rotate-ccw: revert,undo the change,reset
redo,arrow-redo,arrow-forward-up: redo the change
arrow-left,arrow-back: back,go back,left arrow,previous,back arrow,return,zurück,retour,返回
arrow-right,arrow-forward: next,forward,right arrow,continue,go,submit,weiter
arrow-up,arrow-upward: up arrow,move up,back to top,upvote,send
arrow-down,arrow-downward: down arrow,move down,downvote
chevron-left,caret-left,angle-left: previous,back,left arrow,previous page,previous month,previous slide,collapse,arrow
chevron-right,caret-right,angle-right: next,right arrow,next page,next month,next slide,expand,arrow
chevron-down,caret-down,angle-down,expand-more: dropdown,expand,down arrow,dropdown arrow,show more,open the list,arrow
chevron-up,caret-up,angle-up,expand-less: collapse,up arrow,show less,arrow
check,checkmark,done: tick,confirm,accept,ok,approve,mark as done,apply,check mark
shopping-cart,cart: basket,trolley,add to cart,checkout,view the cart,Warenkorb,panier,carrito,购物车
shopping-bag,bag,handbag: cart,shop,basket
filter,funnel,filter-alt: filters,filter the list,refine,筛选
sliders,tune,adjustments,sliders-horizontal,adjustments-horizontal: filters,settings,options,adjust
sort,arrows-sort,arrow-up-down,arrow-sort,swap-vert: order,sort the column,reorder
calendar,calendar-today,calendar-month,calendar-days: date,date picker,pick a date,schedule,events,日历
clock,time,schedule: history,recent,time picker,snooze
lock,lock-closed: padlock,secure,private,password,security
unlock,lock-open: open padlock,unlocked
eye,visibility: view,show,preview,show password,watch,reveal
eye-off,visibility-off,eye-slash: hide,hide password,crossed out eye
info,information,info-circle,circle-info: details,about,more information
help,help-circle,question,question-circle,circle-help,circle-question: question mark,support,faq,帮助
warning,alert,alert-triangle,triangle-alert,exclamation-triangle: caution,exclamation mark,issues
link,link-2,link-45deg: chain,hyperlink,insert a link,copy link,url
external-link,open-in-new,box-arrow-up-right,arrow-square-out: open in a new tab,open in new window,pop out
paperclip,attachment,attach,attach-file: attach a file,clip
image,photo,picture: gallery,insert an image,photos,media
camera,photo-camera: take a photo,snapshot,search by image,相机
video,videocam,video-camera,camera-video: camcorder,start a video call,record
microphone,mic: voice,voice search,dictate,record audio
phone,call,telephone: handset,dial,make a call
play,play-arrow,player-play: start,run,resume,play the video,播放
pause,player-pause: pause the video,hold
volume,volume-up,volume-high,volume-2,speaker-high: speaker,sound,audio,mute
volume-off,volume-mute,volume-x,speaker-x: mute,muted,unmute
folder,folder-open: directory,open a file,browse,files,move to folder
file,document,file-text,file-document,description: page,doc,new document,notes
map-pin,map-marker,location,place,geo-alt,location-dot: pin,marker,address,my location
globe,language,world,earth,public: change the language,web,internet,translate
sun,light-mode,brightness,weather-sunny: light theme,toggle the theme,day
moon,dark-mode,weather-night: dark theme,toggle the theme,night mode,crescent
logout,log-out,sign-out,box-arrow-right: exit,leave,log off
fullscreen,maximize,arrows-maximize,expand,arrows-fullscreen: full screen,enlarge
zoom-in,magnify-plus,magnifying-glass-plus: enlarge,magnifier with a plus
zoom-out,magnify-minus,magnifying-glass-minus: shrink,magnifier with a minus
grid,apps,layout-grid,grid-view,view-grid,squares-four: grid view,app launcher,tiles,dashboard
list,list-ul,format-list-bulleted,list-bullets,list-unordered: list view,bullet list,bulleted list
bold,format-bold,type-bold,text-bold,text-b: B,make the text bold
italic,format-italic,type-italic,text-italic: italics,slanted I
underline,format-underlined,type-underline,text-underline: U,underline the text
thumb-up,thumbs-up,hand-thumbs-up: like,upvote,helpful
thumb-down,thumbs-down,hand-thumbs-down: dislike,downvote
flag: report,flag the message
tag,label: price tag,labels,tags
archive,archive-box: archive the message,box
smile,emoticon,mood-smile,smiley,emoji-smile: emoji,smiley face,add a reaction,emoji picker
bolt,flash,zap,lightning: lightning bolt,thunder,quick actions
chart-bar,bar-chart: statistics,analytics,graph,reports
wrench,tool,build: spanner,tools,repair
power,power-off: shut down,turn off
pin,push-pin,thumbtack: pin the item,pushpin
code,code-tags,code-slash: source,angle brackets,embed`;

export const ICON_FAMILIES = FAMILIES.trim()
  .split('\n')
  .map((line) => line.split(': ').map((list) => list.split(',')))
  .map(([names, words]) => ({ names, words: [...names.slice(0, 3).map(spoken), ...words] }));

export function spoken(name: string): string {
  return name.replace(/-\d+$/, '').replaceAll('-', ' ');
}

/** `%` stands for the name. */
export const ICON_PHRASE = '{the % icon|the % icon|% icon|% icon|the % button|% button|%|%}';
export const PICTURE_PHRASE = '{the %|the %|the %|%|the picture of the %|the % image|the % thumbnail}';
export const PLACE = '{||||| in the toolbar| at the top| in the list}';

/** Words that are true of any control, whatever it shows. */
export const LOOSE_PHRASE =
  '{{the|} {first|second|third|last|next|other|small|round|highlighted|grey} {icon|button|item|tool|option|result|tile|one}' +
  '|{the|} {toolbar|action|tool|main} {button|icon}|{the|} {product|thumbnail|item|element|control|icon|picture}' +
  '|{select|choose|open|pick|try} {it|this one|an item|the best match|the cheapest one|the recommended option}' +
  '|{continue with the task|proceed|see what it does|Acme|Project Atlas|Q3 plan|Spring collection|Maria Lopez|Widgets}}';
