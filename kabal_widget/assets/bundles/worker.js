var g="files";async function m(t,n,r,c){t.mkdirTree(n);let s=new Map;function i(o){let{mtime:a,size:d}=t.stat(o);return`${Number(a)} ${d}`}function u([o,a]){a?(t.mkdirTree(o.replace(/[^/]*$/,"")),t.writeFile(o,a),s.set(o,i(o))):s.delete(o)&&t.unlink(o)}function p(){let o=new Set(b(t,n)),a=[...s.keys()].filter(e=>!o.has(e)),d=[...o].filter(e=>s.get(e)!==i(e));for(let e of a)s.delete(e);for(let e of d)s.set(e,i(e));return[...a.map(e=>[e,null]),...d.map(e=>[e,t.readFile(e)])]}try{let o=await T(r),a=new BroadcastChannel(r);a.onmessage=({data:e})=>u(e);let d=o.transaction(g).objectStore(g).getAll();for(let e of await _(d))u(e);return()=>{for(let e of p()){let h=o.transaction(g,"readwrite");h.onabort=c;let P=h.objectStore(g);e[1]?P.put(e,e[0]):P.delete(e[0]),h.commit(),a.postMessage(e)}}}catch{return c(),()=>{}}}function b(t,n){return t.readdir(n).filter(r=>!r.startsWith(".")).flatMap(r=>{let c=`${n}/${r}`;return t.isDir(t.stat(c).mode)?b(t,c):[c]})}function T(t){let n=indexedDB.open(t);return n.onupgradeneeded=()=>n.result.createObjectStore(g),_(n)}function _(t){return new Promise((n,r)=>{t.onsuccess=()=>n(t.result),t.onerror=()=>r(t.error)})}var v="/kabal",A=250,l=t=>new URL(t,import.meta.url).href;async function w(){return(await fetch(l("site.json"),{cache:"no-cache"})).json()}async function S(t,n,r,c){let s=l(t.pyodide),i=fetch(l(t.archive)).then(d=>d.arrayBuffer()),p=await(await import(`${s}pyodide.mjs`)).loadPyodide({...r,indexURL:s,packages:n.map(l),env:{KABAL_WIDGET_HOME:v,KABAL_WIDGET_LANGUAGE:t.language}}),o=p.runPython("__import__('site').getsitepackages()[0]");p.unpackArchive(await i,"zip",{extractDir:o});let a=await m(p.FS,v,l("."),c);return setInterval(a,A),{python:p,save:a}}var I=122e5,B=`
import sys, types
stand_in = types.ModuleType("IPython")
stand_in.get_ipython = stand_in.display = stand_in.clear_output = lambda *_, **__: None
stand_in.InteractiveShell = None
for name in ("", ".display", ".core", ".core.interactiveshell"):
    sys.modules["IPython" + name] = stand_in
from kabal_widget.site.serving import Server
Server`,E="/bytecode",D=`
import os, pathlib, site, sys, zlib
def keep(folder, build):
    stamp = zlib.crc32(build.encode()) // 2
    for file in pathlib.Path(site.getsitepackages()[0]).rglob("*.py"):
        os.utime(file, (stamp, stamp))
    sys.pycache_prefix, sys.dont_write_bytecode = folder, False
keep`,y=t=>postMessage(t);function R(t){let n=fetch,r=0,c=s=>{r+=s.length,y({kind:"loading",share:Math.min(1,r/t)})};globalThis.fetch=async(...s)=>{let i=await n(...s);if(!i.ok)throw new Error(`${i.status} ${i.url}`);return i.clone().body?.pipeTo(new WritableStream({write:c})),i}}async function M(){let t=await w();R(I+t.bytes);let{python:n,save:r}=await S(t,t.table,{},()=>y({kind:"no_storage"}));y({kind:"starting"});let c=await m(n.FS,E,import.meta.url,()=>{});n.runPython(D)(E,JSON.stringify(t));let s=n.runPython(B)(i=>y(JSON.parse(i)));return setTimeout(c),i=>{s.receive(JSON.stringify(i)),r()}}var f=t=>y({kind:"failed",text:String(t)}),k=M();k.catch(f);addEventListener("message",({data:t})=>k.then(n=>n(t)).catch(f));addEventListener("unhandledrejection",({reason:t})=>f(t));
